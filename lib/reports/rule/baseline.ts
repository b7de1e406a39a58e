import { isMeasured, mayFollow, type Setting, settingKey, settingOf } from "../../model";
import { DAY, groupBy, isWithin, maxBy, sumBy } from "../../util";
import { leadingMeasure } from "../compare/measure";
import { sumOutcomes } from "../outcomes/outcomes";
import { savingAgainst } from "../outcomes/saving";
import { type Band, byBand } from "../outcomes/sizes";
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
 * pooled: the newest version that has completed an item stands for the row, at its most used effort. Items with no
 * recorded effort stand for it where there are no others, or where the setting that it is held against has none either.
 */
export function stintsOnTable({ row, stints }: SeatClass, { window }: Terms, against?: Setting): Stint[] {
  const onTable = stints.filter(
    (stint) =>
      isWithin(stint.item.at, window) &&
      isOfTier(stint, row) &&
      stint.first.model !== null &&
      mayFollow(stint.first, row.standIn ?? row.setting),
  );
  const groups = [...groupBy(onTable, ({ first }) => settingKey(first)).values()]
    .filter((group) => group.some(({ item }) => isCompleted(item)))
    .sort((a, b) => b.length - a.length);
  const wantsEffort = !against || isMeasured(against);
  const alike = groups.filter(([stint]) => stint && isMeasured(stint.first) === wantsEffort);
  return maxBy(alike.length ? alike : groups, ([stint]) => versionOf(stint?.first.model ?? null)) ?? [];
}

export function measureBaseline(onTable: Stint[]): Baseline | null {
  if (!onTable[0]) return null;
  const outcomes = sumOutcomes(onTable);
  const escapeRate = outcomes.escapes === null ? null : outcomes.escapes / outcomes.merged;
  return { ...outcomes, setting: settingOf(onTable[0].first), escapeRate, stints: onTable };
}

function completedPerMonth({ stints }: SeatClass, { window, now }: Terms): number | null {
  const items = stints.map(({ item }) => item).filter((item) => isCompleted(item) && isWithin(item.at, window));
  const span = now - items.reduce((first, item) => Math.min(first, item.at ?? now), now);
  return span < SHORTEST_PACE ? null : (items.length * MONTH) / span;
}

export function measureSaving(
  stints: Stint[],
  baseline: Baseline | null,
  seatClass: SeatClass,
  terms: Terms,
): Proposal["saving"] {
  const recent = stints.filter(({ item }) => isWithin(item.at, terms.window));
  const saving = baseline && savingAgainst(baseline.stints, recent);
  const pace = completedPerMonth(seatClass, terms);
  return saving && { ...saving, perMonth: pace === null ? null : saving.perItem * pace };
}

/** The size on which the table's setting spends most. Where nothing is priced, that of most of its items. */
export function findMainBand({ stints }: Baseline): Band | null {
  const bands = [...byBand(stints)].filter(([band]) => band !== "unsized");
  const measure = leadingMeasure(bands.flatMap(([, same]) => same));
  return maxBy(bands, ([, same]) => sumBy(same, (stint) => (measure ? (stint[measure] ?? 0) : 1)))?.[0] ?? null;
}
