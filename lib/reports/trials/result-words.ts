// A trial's result in words, the same on a page, in the terminal and in the retro. None of it is escaped.
import { type Arm, citeItem, deadlineOf, type Trial } from "../../model";
import { type Difference, MIN_ITEMS_FOR_INTERVAL } from "../../stats/interval";
import { formatCount, formatDollars, formatPercent, formatSetting, plural } from "../../text/format";
import { dayOf, isPresent } from "../../util";
import { classNameOf } from "../rule/wording";
import type { TrialResult } from "./result";

/** "builder standard: opus-5-5 medium → opus-5-5 low". */
export const trialTitle = (trial: Trial): string =>
  `${classNameOf(trial)}: ${formatSetting(trial.from)} → ${formatSetting(trial.to)}`;

/** "35% less". */
export const changeInCost = (share: number): string =>
  `${formatCount(Math.abs(share) * 100)}% ${share < 0 ? "less" : "more"}`;

export const ARM_NAMES = { table: "Table", lower: "Lower" } as const;

/** The answer, in one short sentence. */
export function decisionSentence({ trial, verdict, escaped, arms }: TrialResult): string {
  const [from, to, yet] = [formatSetting(trial.from), formatSetting(trial.to), trial.stopped ? "" : " yet"];
  switch (verdict) {
    case "escaped":
      return `Keep ${from}: the arm on ${to} has a confirmed escape, on ${escaped.map(citeItem).join(", ")}.`;
    case "unmeasured":
      return "The cost cannot be judged: too much of the work has no tokens or no price.";
    case "too-few":
      return arms.table.units.length + arms.lower.units.length
        ? `Too few merged items to judge${yet}.`
        : `No launch is recorded in this trial${yet}.`;
    case "unclear":
      return `No clear difference in cost${yet}.`;
    case "cheaper":
      return `${to} is cheaper than ${from}.`;
    case "costlier":
      return `Keep ${from}: ${to} costs more.`;
  }
}

function costSentence({ cost, arms: { lower, table } }: TrialResult): string | null {
  if (!cost?.interval) return null;
  const each = `${formatDollars(lower.costPerMergedItem)} in the lower arm and ${formatDollars(table.costPerMergedItem)} in the table's`;
  const range = `${changeInCost(cost.interval.low)} to ${changeInCost(cost.interval.high)}`;
  return `A merged item cost ${each}: ${changeInCost(cost.value)}, and anywhere from ${range}.`;
}

const clearSentence = (difference: Difference | null, what: string) =>
  difference && difference.direction !== "unclear"
    ? `The lower arm has clearly ${difference.direction === "lower" ? "fewer" : "more"} ${what}.`
    : null;

function escapeSentence({ arms: { lower }, escaped }: TrialResult): string | null {
  const { merged, escapes, suspectedEscapes } = lower.outcomes;
  if (escaped.length || !merged) return null;
  if (suspectedEscapes)
    return `The lower arm has ${plural(suspectedEscapes, "item")} with a suspected escape to rule on.`;
  return escapes === null
    ? "The lower arm's escapes could not all be checked."
    : `No escape was found in the lower arm's ${plural(merged, "merged item")}.`;
}

/** A forecast this rough should not look exact. */
const roughly = (count: number) => Number(count.toPrecision(2));

function forecastSentence({ trial, verdict, toDecide }: TrialResult): string | null {
  if (verdict === "too-few" && !trial.stopped)
    return `An interval needs merges from ${MIN_ITEMS_FOR_INTERVAL} tosses of the coin in each arm.`;
  if (verdict !== "unclear") return null;
  if (!toDecide) return "The arms are so close that no likely number of items would part them.";
  const time = toDecide.days > 365 ? "over a year" : plural(roughly(toDecide.days), "day");
  const pace = `${time} at ${trial.stopped ? "its" : "today's"} pace`;
  return `If that difference held, about ${plural(roughly(toDecide.items), "more item")} would decide it: ${pace}.`;
}

/** What the decision rests on, and what would settle it. */
export const explainResult = (result: TrialResult): string[] =>
  [
    costSentence(result),
    clearSentence(result.fixRounds, "fix rounds"),
    clearSentence(result.escapes, "escapes"),
    escapeSentence(result),
    forecastSentence(result),
  ].filter(isPresent);

export function straySentence({ arms: { table, lower } }: TrialResult): string | null {
  const [strays, all] = [table.strays.length + lower.strays.length, table.launches.length + lower.launches.length];
  if (!strays) return null;
  return `${formatCount(strays)} of ${plural(all, "launch", "launches")} did not run the assigned setting. Their items stay in their arms.`;
}

export function unpricedSentence({ arms: { table, lower } }: TrialResult): string | null {
  const all = table.units.length + lower.units.length;
  const unpriced = all - table.priced.length - lower.priced.length;
  if (!unpriced) return null;
  return `The costs leave out ${formatCount(unpriced)} of ${plural(all, "toss", "tosses")} (${formatPercent(unpriced / all)}), where a launch has no tokens or no price.`;
}

export function stateSentence({ trial, needed }: TrialResult, zone: string | undefined): string {
  const { startedAt, stopped, untilClear } = trial;
  const since = dayOf(startedAt, zone);
  if (stopped) return `Ran from ${since} to ${dayOf(stopped.at, zone)}, and stopped because ${stopped.because}.`;
  const goal = untilClear ? "once the cost is decided" : `at ${plural(needed, "merged item")} in each arm`;
  return `Running since ${since}. It stops ${goal}, and by ${dayOf(deadlineOf(trial), zone)} at the latest.`;
}

/** "7 of 10", and "14" once that is enough. */
export const progressOf = ({ counted, needed }: TrialResult, arm: Arm): string =>
  `${formatCount(counted[arm].length)}${counted[arm].length > needed ? "" : ` of ${needed}`}`;

export const progressSentence = (result: TrialResult): string =>
  `The rule counts ${progressOf(result, "table")} merges in the table's arm, and ${progressOf(result, "lower")} in the lower.`;

/** All that there is to say of it, the answer first. */
export const resultSentences = (result: TrialResult, zone: string | undefined): string[] =>
  [
    decisionSentence(result),
    ...explainResult(result),
    straySentence(result),
    unpricedSentence(result),
    stateSentence(result, zone),
  ].filter(isPresent);
