import { type Setting, settingKey, settingOf, sumTokens, TOKEN_CLASSES, type Tokens } from "../../model";
import { rateInterval } from "../../stats/binomial";
import { countPerItem } from "../../stats/counts";
import { type Estimate, MIN_ITEMS_FOR_INTERVAL } from "../../stats/interval";
import { median } from "../../stats/quantile";
import { perCompletedItem } from "../../stats/ratio";
import { isPresent } from "../../util";
import { type Outcomes, sumOutcomes } from "../outcomes/outcomes";
import { type AmountOf, type Mix, weigh } from "../outcomes/sizes";
import { isFinished, type Measure, type Stint, spendOf } from "../outcomes/stints";

/** One setting of the seat, with all that it is compared on. */
export interface Side {
  key: string;
  setting: Setting;
  effortIsRequested: boolean;
  finished: Stint[];
  outcomes: Outcomes;
  /** What the seat spent per completed item. */
  own: Estimate | null;
  /** That, with the reviews that a builder's fix rounds caused. Null where they have no measure. */
  net: Estimate | null;
  /** What all seats spent per completed item. */
  whole: Estimate | null;
  fixRounds: Estimate | null;
  /** Null unless the escapes of every merged item could be checked. */
  escapeRate: Estimate | null;
  medianLinesAdded: number | null;
  /** The seat's tokens per completed item. */
  tokenClasses: Tokens | null;
}

/** `price`: what the reviews of one fix round take. */
export function estimateSide(
  finished: Stint[],
  measure: Measure,
  mix: Mix | null,
  price: number | null,
): Pick<Side, "own" | "net" | "whole" | "fixRounds"> {
  // Weighed amounts vary between bands as well as within them, so these intervals err on the wide side.
  const spent = (amountOf: AmountOf) =>
    perCompletedItem(
      weigh(finished, mix, amountOf).map(({ amount, weight, completed }) => ({ amount: amount * weight, completed })),
    );
  const own = spent((stint) => stint[measure]);
  const withReviews = ({ [measure]: amount, fixRounds }: Stint) => amount && amount + (price ?? 0) * (fixRounds ?? 0);
  const rounds = weigh(finished, mix, (stint) => stint.fixRounds);
  return {
    own,
    net: price ? spent(withReviews) : price === null ? null : own,
    whole: spent(({ item }) => spendOf(item.parts)[measure]),
    fixRounds: rounds.some(({ weight }) => weight)
      ? countPerItem(
          rounds.map(({ amount }) => amount),
          rounds.map(({ weight }) => weight),
        )
      : null,
  };
}

function estimateEscapeRate(finished: Stint[], { escapes, merged: n }: Outcomes): Estimate | null {
  if (escapes === null || finished.some(({ item }) => item.status === "merged" && item.unchecked)) return null;
  return { value: escapes / n, n, interval: n < MIN_ITEMS_FOR_INTERVAL ? null : rateInterval(escapes, n) };
}

function averageTokens(finished: Stint[], completed: number): Tokens | null {
  const launches = finished.flatMap((stint) => (stint.tokens === null ? [] : stint.launches));
  const tokens = sumTokens(launches, (launch) => launch.tokens);
  if (!tokens || completed === 0) return null;
  for (const name of TOKEN_CLASSES) tokens[name] /= completed;
  return tokens;
}

export function measureSide(setting: Setting, stints: Stint[], measure: Measure): Side {
  const finished = stints.filter(({ item }) => isFinished(item));
  const outcomes = sumOutcomes(stints);
  return {
    key: settingKey(setting),
    setting: settingOf(setting),
    effortIsRequested: stints.some(({ first }) => first.effortFrom === "ledger"),
    finished,
    outcomes,
    ...estimateSide(finished, measure, null, 0),
    escapeRate: estimateEscapeRate(finished, outcomes),
    medianLinesAdded: median(finished.map(({ item }) => item.merge?.linesAdded).filter(isPresent)),
    tokenClasses: averageTokens(finished, outcomes.coverage.tokens),
  };
}
