import {
  type Escape,
  type Filter,
  type Item,
  matchesItem,
  type Team,
  type Trial,
  totalOf,
  withDays,
} from "../../model";
import { formatCount, formatDollars, formatTokens, plural } from "../../text/format";
import { addDays, DAY, isPresent, isWithin, sumMeasured } from "../../util";
import { runAudit } from "../audit/audit";
import { leadingMeasure } from "../compare/measure";
import { itemsIn, outcomeRows, sumTotals, type Totals, wholeItem } from "../outcomes/rows";
import { isCompleted, isFinished } from "../outcomes/stints";
import type { Proposal } from "../rule/proposal";
import { makeProposals } from "../rule/proposals";
import { judgeChanges } from "../trials/after-change";
import { judgeTrials } from "../trials/result";
import { commandToStart } from "../trials/starting";
import { suggestTrials } from "../trials/trials";
import { type Earlier, takeMeasurements } from "./measurements";
import { changeInWords, findNews, type News } from "./news";
import { activeDays, chooseDays, countWithin, type Days } from "./trend";

/** An escape counts on the day of its item, so the day on which it showed would read as clean. */
function lateEscapesInWords(team: Team, filter: Filter): string | null {
  const { period } = filter;
  const count = team.items.filter(
    (item) =>
      item.escapes.some(({ status, at }) => status === "confirmed" && isWithin(at, period)) &&
      !isWithin(item.at, period) &&
      matchesItem(item, filter),
  ).length;
  return count ? `${plural(count, "earlier item")} turned out to have escaped.` : null;
}

function spendInWords({ launches, tokens, cost, ledgerTokens, unpricedLaunches }: Totals): string {
  const count = plural(launches, "launch", "launches");
  if (!tokens)
    return ledgerTokens === null ? `${count} ran.` : `${count} used ${formatTokens(ledgerTokens)} ledger tokens.`;
  const price = cost === null ? "" : `, ${unpricedLaunches ? "at least " : ""}${formatDollars(cost)} at list price`;
  return `${count} used ${formatTokens(totalOf(tokens))} tokens${price}.`;
}

function outcomeInWords(
  { items, merged, completed, escapes, suspectedEscapes }: Totals,
  mergedRounds: number | null,
): string | null {
  if (!items) return null;
  if (!merged)
    return completed ? `${plural(completed, "item")} done, and none merged.` : "No item is recorded as completed.";
  const rounds =
    mergedRounds === null ? "" : ` after ${mergedRounds ? plural(mergedRounds, "fix round") : "no fix round"}`;
  const found = [
    escapes && `${formatCount(escapes)} with an escape`,
    suspectedEscapes && `${formatCount(suspectedEscapes)} suspected of ${escapes ? "one" : "an escape"}`,
    escapes === 0 && !suspectedEscapes && "with no escape found",
  ];
  return `${[`${plural(merged, "item")} merged${rounds}`, ...found].filter(Boolean).join(", ")}.`;
}

/** Their rounds and spending are in the means, which the merged items alone would not explain. */
function abandonedInWords(items: Item[]): string | null {
  const abandoned = items.filter((item) => isFinished(item) && !isCompleted(item));
  const rounds = sumMeasured(abandoned, ({ fixRounds }) => fixRounds);
  const after = rounds ? ` after ${plural(rounds, "fix round")}` : "";
  return abandoned.length ? `${plural(abandoned.length, "item was", "items were")} parked or dropped${after}.` : null;
}

/** The period in a few sentences, the answer first. */
export function summarisePeriod(team: Team, filter: Filter, totals: Totals): string[] {
  const items = itemsIn(team, filter);
  const mergedRounds = sumMeasured(items, ({ status, fixRounds }) => (status === "merged" ? fixRounds : null));
  const sentences = [
    outcomeInWords(totals, mergedRounds),
    lateEscapesInWords(team, filter),
    abandonedInWords(items),
    totals.launches ? spendInWords(totals) : null,
  ].filter(isPresent);
  return sentences.length ? sentences : ["Nothing was recorded."];
}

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

/** A result stays in the retro for a week, for a steward who was away on the day. One that is just begun shows at once. */
const isNews = ({ startedAt, stopped }: Trial, { until }: Filter, { period }: Filter) =>
  !period || ((!until || startedAt < period.to) && (!stopped || stopped.at + 7 * DAY >= period.from));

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
  const trials = judgeTrials(team, asked).filter(({ trial }) => isNews(trial, asked, filter));
  const isUntried = !trials.length && proposals.every(({ direction }) => direction !== "down");
  const suggested = isUntried ? suggestTrials(team, asked)[0] : undefined;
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
    trials,
    /** Where no lower setting was tried yet. */
    trial: suggested,
    trialCommand: suggested ? commandToStart(team, suggested) : null,
  };
}

export type Retro = ReturnType<typeof buildRetro>;

/** A retro makes at most three: what can be changed now, then what is nearest to it. */
export const leadingProposals = ({ proposals }: Retro) =>
  proposals
    .filter(({ status, isChosen }) => isChosen || ["review", "unmeasured", "collecting"].includes(status))
    .slice(0, MOST_PROPOSALS);
