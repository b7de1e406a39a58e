import { follows, isMeasured, settingKey, settingOf } from "../../model";
import { DAY, groupBy, isWithin, maxBy } from "../../util";
import { sumOutcomes } from "../outcomes/outcomes";
import { isCompleted, type Stint } from "../outcomes/stints";
import { isOfTier, type SeatClass } from "./classes";
import type { Terms } from "./counting";
import type { Baseline, Proposal } from "./proposal";

const MONTH = 30 * DAY;
/** A shorter run of work says too little of a month. */
const SHORTEST_PACE = 7 * DAY;

/** 5.05 for `claude-opus-5-5`. */
function versionOf(model: string | null): number {
  const [major = 0, minor = 0] = model?.match(/\d+/g)?.map(Number) ?? [];
  return major + minor / 100;
}

/**
 * The class's items on the table's setting. An alias or an open effort can match several settings, which are never
 * pooled: the newest version that has completed an item stands for the row, at its most used effort.
 */
export function stintsOnTable({ row, stints }: SeatClass, { window }: Terms): Stint[] {
  const onTable = stints.filter(
    (stint) =>
      isWithin(stint.item.at, window) &&
      isOfTier(stint, row) &&
      isMeasured(stint.first) &&
      follows(stint.first, row.standIn ?? row.setting),
  );
  const groups = [...groupBy(onTable, ({ first }) => settingKey(first)).values()]
    .filter((group) => group.some(({ item }) => isCompleted(item)))
    .sort((a, b) => b.length - a.length);
  return maxBy(groups, ([stint]) => versionOf(stint?.first.model ?? null)) ?? [];
}

export function measureBaseline(onTable: Stint[]): Baseline | null {
  if (!onTable[0]) return null;
  const outcomes = sumOutcomes(onTable);
  const escapeRate = outcomes.escapes === null ? null : outcomes.escapes / outcomes.merged;
  return { ...outcomes, setting: settingOf(onTable[0].first), escapeRate };
}

function completedPerMonth({ stints }: SeatClass, { window, now }: Terms): number | null {
  const items = stints.map(({ item }) => item).filter((item) => isCompleted(item) && isWithin(item.at, window));
  const span = now - items.reduce((first, item) => Math.min(first, item.at ?? now), now);
  return span < SHORTEST_PACE ? null : (items.length * MONTH) / span;
}

export function measureSaving(
  cost: number | null,
  baseline: Baseline | null,
  seatClass: SeatClass,
  terms: Terms,
): Proposal["saving"] {
  if (cost === null || !baseline || baseline.costPerCompletedItem === null) return null;
  // To a millionth of a dollar, so that equal costs summed in another order are no saving.
  const perItem = Math.round((baseline.costPerCompletedItem - cost) * 1e6) / 1e6;
  const pace = completedPerMonth(seatClass, terms);
  return { perItem, perMonth: pace === null ? null : perItem * pace };
}
