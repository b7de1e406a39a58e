import {
  type Filter,
  isLower,
  isMeasured,
  isSameSetting,
  NO_FILTER,
  settingKey,
  settingOf,
  type Team,
  withDays,
  withModelId,
} from "../../model";
import { groupBy, isPresent, shortHashOf } from "../../util";
import { compareSettings } from "../outcomes/rows";
import { planApplying } from "./applying";
import { measureBaseline, stintsOnTable } from "./baseline";
import { evidenceWindow, type SeatClass, seatClasses } from "./classes";
import type { Terms } from "./counting";
import type { Proposal } from "./proposal";
import type { Status } from "./rule";
import { type Step, stepDown, stepUp } from "./steps";
import { describeTouches } from "./touches";

/** A row of a table with tiers holds on every host, so its hosts' classes share one change. */
const rowKey = ({ row }: Proposal) => (row.table.tiered ? `${row.project.id}\n${row.seat}\n${row.tier}` : row.classKey);

const bestFirst = (a: Proposal, b: Proposal) =>
  Number(b.direction === "up") - Number(a.direction === "up") ||
  Number(!b.cannotApply) - Number(!a.cannotApply) ||
  (b.saving?.perItem ?? 0) - (a.saving?.perItem ?? 0) ||
  compareSettings(b.to, a.to);

export const canExport = ({ status, isSuperseded, past }: Proposal): boolean =>
  status === "ready" && !isSuperseded && !past;

/** What is exported together: a step up, else one that the host can run, the largest saving, the smallest step. */
export function onePerClass(proposals: Proposal[]): Proposal[] {
  const ready = proposals.filter(canExport);
  return [...groupBy(ready, rowKey).values()].map((rivals) => rivals.sort(bestFirst)[0]).filter(isPresent);
}

/** Nearest to a change first. */
const STATUSES: Status[] = ["ready", "review", "unmeasured", "collecting", "no-saving", "blocked"];

function findSteps(seatClass: SeatClass, terms: Terms): Step[] {
  const { row, stints } = seatClass;
  const onTable = stintsOnTable(seatClass, terms);
  const baseline = measureBaseline(onTable);
  const named = row.standIn ?? row.setting;
  // Where the row names no effort, nothing of its family is lower than it. The most used effort then stands in.
  const usual = { ...named, effort: named.effort ?? baseline?.setting.effort ?? null };
  const down = [...groupBy(stints, ({ first }) => settingKey(first)).values()].map((same) => {
    const to = same[0] && settingOf(same[0].first);
    const from = to && [named, usual].find((setting) => isLower(to, setting));
    if (!to || !from) return undefined;
    const against = isMeasured(to) ? baseline : measureBaseline(stintsOnTable(seatClass, terms, to));
    return stepDown({ from, to }, same, seatClass, against, terms);
  });
  return [baseline && stepUp(onTable, seatClass, baseline, terms), ...down].filter(isPresent);
}

/** Every step up, and every lower setting that was tried, with its status. */
export function makeProposals(team: Team, filter: Filter): Proposal[] {
  const { rule } = team.config;
  const window = evidenceWindow(team, filter);
  const terms = { rule, window, now: Math.min(window.to, evidenceWindow(team, NO_FILTER).to) };
  const today = filter.until ? makeProposals(team, withDays(filter, undefined, undefined)) : undefined;
  const proposals = seatClasses(team, filter, window).flatMap((seatClass) => {
    const { row, latestRow } = seatClass;
    return findSteps(seatClass, terms).map(
      (step): Proposal => ({
        id: shortHashOf(`${row.classKey}\n${step.direction} ${settingKey(step.to)}`),
        project: row.project,
        seat: row.seat,
        tier: row.tier,
        row,
        ...step,
        from: row.table.familyWords ? withModelId(step.from, row.project) : step.from,
        isChosen: false,
        past: null,
        isSuperseded: !isSameSetting(row.setting, latestRow.setting),
        rule,
        window,
        zone: filter.zone,
        touches: describeTouches(team, seatClass, step.to),
        ...planApplying(team, { row, ...step }, window),
      }),
    );
  });
  for (const proposal of today ? proposals : []) {
    const statusToday = today?.find(({ id }) => id === proposal.id)?.status ?? null;
    const isPast = window.to <= (team.latestAt ?? 0) || statusToday !== proposal.status;
    if (isPast) proposal.past = { statusToday };
  }
  for (const chosen of onePerClass(proposals)) chosen.isChosen = true;
  const progress = ({ status, counted }: Proposal) => (status === "collecting" ? counted.length : 0);
  return proposals.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || progress(b) - progress(a));
}
