import type { Escape, Filter, Item, Team } from "../../model";
import { withDays } from "../../model";
import { addDays, isWithin } from "../../util";
import { runAudit } from "../audit/audit";
import { leadingMeasure } from "../compare/measure";
import { itemsIn, outcomeRows, sumTotals, wholeItem } from "../outcomes/rows";
import type { Proposal } from "../rule/proposal";
import { makeProposals } from "../rule/proposals";
import { judgeChanges } from "../trials/after-change";
import { suggestTrials } from "../trials/trials";
import type { Days } from "./days";
import { activeDays, chooseDays, countWithin } from "./days";
import type { Earlier } from "./measurements";
import { takeMeasurements } from "./measurements";
import type { News } from "./news";
import { changeInWords, findNews } from "./news";
import { summarisePeriod } from "./summary";

/** The suspected escapes that are all that stands between a proposal and `ready`. */
export function waitingEscapes(proposals: Proposal[]): { item: Item; escape: Escape; proposal: Proposal }[] {
  const waiting = proposals
    .filter(({ status }) => status === "review")
    .flatMap((proposal) => proposal.liveEscapes.map((live) => ({ ...live, proposal })));
  return waiting.filter((one, place) => waiting.findIndex((other) => other.escape === one.escape) === place);
}

const MOST_ITEMS = 5;
const MOST_PROPOSALS = 3;

function sumWeekBefore(team: Team, filter: Filter, days: Days, active: string[]): Earlier | null {
  const week = { since: addDays(days.since, -7), until: addDays(days.since, -1) };
  const [daysNow, daysThen] = [countWithin(active, days), countWithin(active, week)];
  if (!daysNow || !daysThen) return null;
  return { totals: sumTotals(team, withDays(filter, week.since, week.until)), daysNow, daysThen };
}

/** The day or the range that a steward looks back on. What needs them is as of its end. */
export function buildRetro(team: Team, asked: Filter) {
  const active = activeDays(team, asked);
  const days = chooseDays(asked, active);
  const filter = days ? withDays(asked, days.since, days.until) : asked;
  const totals = sumTotals(team, filter);
  const items = itemsIn(team, filter).map((item) => wholeItem(item, filter));
  const measure = leadingMeasure(items) ?? "cost";
  const largest = (figure: typeof measure | "fixRounds") =>
    items
      .filter((one) => one[figure])
      .sort((a, b) => (b[figure] ?? 0) - (a[figure] ?? 0))
      .slice(0, MOST_ITEMS);
  const proposals = makeProposals(team, asked);
  const changes = judgeChanges(team, asked);
  return {
    /** Null where no record has a time. */
    days,
    active,
    filter,
    totals,
    sentences: summarisePeriod(team, filter, totals),
    measurements: takeMeasurements(totals, days && sumWeekBefore(team, asked, days, active)),
    rows: outcomeRows(team, filter),
    measure,
    costliest: largest(measure),
    reworked: largest("fixRounds"),
    news: [
      ...changes
        .filter(({ at }) => isWithin(at, filter.period))
        .map((change): News => ({ sentence: changeInWords(change) })),
      ...findNews(team, filter, proposals),
    ],
    proposals,
    waiting: waitingEscapes(proposals),
    faults: runAudit(team, filter).groups.filter(({ level }) => level === "fault"),
    changesToUndo: changes.filter(({ advice }) => advice === "go-back"),
    /** Where no lower setting was tried yet. */
    trial: proposals.some(({ direction }) => direction === "down") ? undefined : suggestTrials(team, asked)[0],
  };
}

export type Retro = ReturnType<typeof buildRetro>;

/** A retro makes at most three: what can be changed now, then what is nearest to it. */
export const leadingProposals = ({ proposals }: Retro) =>
  proposals
    .filter(({ status, isChosen }) => isChosen || ["review", "unmeasured", "collecting"].includes(status))
    .slice(0, MOST_PROPOSALS);
