import { type Filter, withDays } from "../../model/filter";
import type { Team } from "../../model/team";
import { addDays, isWithin } from "../../util/time";
import { auditOf } from "../audit/audit";
import { leadingMeasure } from "../compare/measure";
import { itemsIn, outcomeRows } from "../outcomes/rows";
import { totalsOf, wholeItem } from "../outcomes/totals";
import { proposalsOf } from "../rule/proposals";
import { changesOf } from "../trials/after-change";
import { trialsOf } from "../trials/trials";
import { activeDays, countWithin, type Days, daysOf } from "./days";
import { type Earlier, measurementsOf } from "./measurements";
import { changeInWords, type News, newsOf } from "./news";
import { summaryOf } from "./summary";
import { waitingEscapes } from "./waiting";

const MOST_ITEMS = 5;
const MOST_PROPOSALS = 3;

function earlierOf(team: Team, filter: Filter, days: Days, active: string[]): Earlier | null {
  const week = { since: addDays(days.since, -7), until: addDays(days.since, -1) };
  const [daysNow, daysThen] = [countWithin(active, days), countWithin(active, week)];
  if (!daysNow || !daysThen) return null;
  return { totals: totalsOf(team, withDays(filter, week.since, week.until)), daysNow, daysThen };
}

/** The day or the range that a steward looks back on. What needs them is as of its end. */
export function retroOf(team: Team, asked: Filter) {
  const active = activeDays(team, asked);
  const days = daysOf(asked, active);
  const filter = days ? withDays(asked, days.since, days.until) : asked;
  const totals = totalsOf(team, filter);
  const items = itemsIn(team, filter).map((item) => wholeItem(item, filter));
  const measure = leadingMeasure(items) ?? "cost";
  const largest = (figure: typeof measure | "fixRounds") =>
    items
      .filter((one) => one[figure])
      .sort((a, b) => (b[figure] ?? 0) - (a[figure] ?? 0))
      .slice(0, MOST_ITEMS);
  const proposals = proposalsOf(team, asked);
  const changes = changesOf(team, asked);
  return {
    /** Null where no record has a time. */
    days,
    active,
    filter,
    totals,
    sentences: summaryOf(team, filter, totals),
    measurements: measurementsOf(totals, days && earlierOf(team, asked, days, active)),
    rows: outcomeRows(team, filter),
    measure,
    costliest: largest(measure),
    reworked: largest("fixRounds"),
    news: [
      ...changes
        .filter(({ at }) => isWithin(at, filter.period))
        .map((change): News => ({ sentence: changeInWords(change) })),
      ...newsOf(team, filter, proposals),
    ],
    proposals,
    waiting: waitingEscapes(proposals),
    faults: auditOf(team, filter).groups.filter(({ level }) => level === "fault"),
    changesToUndo: changes.filter(({ advice }) => advice === "go-back"),
    /** Where no lower setting was tried yet. */
    trial: proposals.some(({ direction }) => direction === "down") ? undefined : trialsOf(team, asked)[0],
  };
}

export type Retro = ReturnType<typeof retroOf>;

/** A retro makes at most three: what can be changed now, then what is nearest to it. */
export const leadingProposals = ({ proposals }: Retro) =>
  proposals
    .filter(({ status, isChosen }) => isChosen || ["review", "unmeasured", "collecting"].includes(status))
    .slice(0, MOST_PROPOSALS);
