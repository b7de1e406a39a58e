import { type Setting, settingKey, settingOf, sumTokens, TOKEN_CLASSES, type Tokens } from "../../model";
import { rateInterval } from "../../stats/binomial";
import { countPerItem } from "../../stats/counts";
import { type Estimate, MIN_ITEMS_FOR_INTERVAL } from "../../stats/interval";
import { median } from "../../stats/quantile";
import { perCompletedItem } from "../../stats/ratio";
import { isPresent } from "../../util";
import { type Outcomes, sumOutcomes } from "../outcomes/outcomes";
import { isCompleted, isFinished, type Measure, type Stint, spendOf } from "../outcomes/stints";

/** One setting of the seat, with all that it is compared on. */
export interface Side {
  key: string;
  setting: Setting;
  effortIsRequested: boolean;
  finished: Stint[];
  outcomes: Outcomes;
  /** What the seat spent per completed item. */
  own: Estimate | null;
  /** What all seats spent per completed item. */
  whole: Estimate | null;
  fixRounds: Estimate | null;
  /** Null unless the escapes of every merged item could be checked. */
  escapeRate: Estimate | null;
  medianLinesAdded: number | null;
  /** The seat's tokens per completed item. */
  tokenClasses: Tokens | null;
}

function spentPerItem(finished: Stint[], amountOf: (stint: Stint) => number | null): Estimate | null {
  return perCompletedItem(
    finished.flatMap((stint) => {
      const amount = amountOf(stint);
      return amount === null ? [] : [{ amount, completed: isCompleted(stint.item) }];
    }),
  );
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
    own: spentPerItem(finished, (stint) => stint[measure]),
    whole: spentPerItem(finished, ({ item }) => spendOf(item.parts)[measure]),
    fixRounds: countPerItem(finished.map((stint) => stint.fixRounds).filter(isPresent)),
    escapeRate: estimateEscapeRate(finished, outcomes),
    medianLinesAdded: median(finished.map(({ item }) => item.merge?.linesAdded).filter(isPresent)),
    tokenClasses: averageTokens(finished, outcomes.coverage.tokens),
  };
}
