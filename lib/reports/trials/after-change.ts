import {
  type Filter,
  familyOf,
  follows,
  type Item,
  isLower,
  isSameSetting,
  mayFollow,
  type Setting,
  type TableRow,
  type Team,
} from "../../model";
import { isClearlyAbove } from "../../stats/fisher";
import { DAY, isWithin, type Period, unique } from "../../util";
import { type Outcomes, sumOutcomes } from "../outcomes/outcomes";
import { savingAgainst } from "../outcomes/saving";
import { hasEscape, type Stint } from "../outcomes/stints";
import { findTableRow } from "../routing/table";
import { tableVersions } from "../routing/versions";
import { evidenceWindow, isOfTier, type SeatClass, seatClasses } from "../rule/classes";

/** A seat class's latest change of row. */
export interface Change {
  row: TableRow;
  at: number;
  from: Setting;
  to: Setting;
  /** The items that the seat began on the old row before the change, and on the new row since. */
  before: Outcomes;
  after: Outcomes;
  /** Dollars at list price, as measured: for each completed item, and for all those completed since. */
  saving: { perItem: number; total: number } | null;
  /** Items that ran on the new setting before the change, and have a confirmed escape. */
  escapedEvidence: Item[];
  /** Whether the escape rate since is clearly above the one before. */
  isRateHigher: boolean;
  advice: "go-back" | "keep" | "too-early" | "unmeasured";
}

/** Rows that name no model are left out: a stand-in moves with habit, and that is no decision. */
function latestEdit(team: Team, { row, stints: [sample] }: SeatClass, window: Period) {
  if (!sample) return undefined;
  const form = (row.table.tiered ? row.table : row.host).name;
  const times = [false, true].flatMap((personal) =>
    tableVersions(row.project, form, personal, personal ? "" : row.within)
      .slice(1)
      .map(({ at }) => at),
  );
  for (const at of times.filter((time) => isWithin(time, window)).sort((a, b) => b - a)) {
    const [old, next] = [findTableRow(team, sample.first, at - 1), findTableRow(team, sample.first, at)];
    const [from, to] = [old.standIn ?? old.setting, next.setting];
    if (!isSameSetting(old.setting, to))
      return to.model === null || isSameSetting(from, to) ? undefined : { at, from, to };
  }
  return undefined;
}

function advise({ after, escapedEvidence, isRateHigher }: Omit<Change, "advice">, needed: number): Change["advice"] {
  if (isRateHigher || escapedEvidence.length) return "go-back";
  if (after.merged < needed) return "too-early";
  return after.escapes === null ? "unmeasured" : "keep";
}

function judgeChange(team: Team, seatClass: SeatClass, window: Period): Change[] {
  const edit = latestEdit(team, seatClass, window);
  if (!edit) return [];
  const { row } = seatClass;
  const { at, from, to } = edit;
  const earlier = { from: at - team.config.rule.windowDays * DAY, to: at };
  const fits = familyOf(from.model) === familyOf(to.model) ? follows : mayFollow;
  const begun = (setting: Setting, period: Period): Stint[] =>
    seatClass.stints.filter(
      (stint) => isOfTier(stint, row) && fits(stint.first, setting) && isWithin(stint.first.at, period),
    );
  const [old, since] = [begun(from, earlier), begun(to, { from: at, to: window.to })];
  const [before, after] = [sumOutcomes(old), sumOutcomes(since)];
  // What was saved is owed to the work done since, so that gives the mix of sizes.
  const perItem = savingAgainst(old, since, since)?.perItem;
  const saving = perItem === undefined ? null : { perItem, total: perItem * after.coverage.cost };
  // Going back from a step up would only lower the setting again.
  const isStepUp = isLower(from, to);
  const evidence = isLower(to, from) ? begun(to, earlier).filter(({ item }) => (item.merge?.at ?? at) < at) : [];
  const escapedEvidence = unique(evidence.filter((stint) => hasEscape(stint, "confirmed")).map(({ item }) => item));
  const isRateHigher =
    !isStepUp &&
    after.escapes !== null &&
    before.escapes !== null &&
    isClearlyAbove({ events: after.escapes, n: after.merged }, { events: before.escapes, n: before.merged });
  const change = { row, ...edit, before, after, saving, escapedEvidence, isRateHigher };
  return [{ ...change, advice: advise(change, team.config.rule.mergedItems) }];
}

/** The rows that changed within the evidence window, or since it. Those to go back on come first, then the newest. */
export function judgeChanges(team: Team, filter: Filter): Change[] {
  if (team.projects.every(({ tables }) => tables.length < 2)) return [];
  const { from, to } = evidenceWindow(team, filter);
  const window = { from, to: filter.until ? to : Number.POSITIVE_INFINITY };
  const withTimeBefore = { from: from - team.config.rule.windowDays * DAY, to };
  return seatClasses(team, filter, withTimeBefore)
    .flatMap((seatClass) => judgeChange(team, seatClass, window))
    .sort((a, b) => Number(b.advice === "go-back") - Number(a.advice === "go-back") || b.at - a.at);
}
