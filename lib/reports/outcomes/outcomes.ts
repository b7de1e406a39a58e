import type { Escape, Item, Role } from "../../model";
import { sumBy, sumMeasured } from "../../util";
import { hasEscape, isCompleted, isFinished, type Measure } from "./stints";

/** A seat's stint on an item, or a whole item. */
export interface Contribution extends Record<Measure, number | null> {
  item: Item;
  /** Absent for a whole item. */
  role?: Role;
  fixRounds: number | null;
  blockingFindings: number | null;
  escapes: readonly Escape[];
}

export interface Outcomes {
  items: number;
  completed: number;
  merged: number;
  fixRounds: number | null;
  fixRoundsPerItem: number | null;
  /** Some are reviews by people or bots, which do not all leave a trace. */
  fixRoundsAreLowerBound: boolean;
  blockingFindings: number | null;
  escapes: number | null;
  suspectedEscapes: number;
  tokensPerCompletedItem: number | null;
  ledgerTokensPerCompletedItem: number | null;
  costPerCompletedItem: number | null;
  /** How many items each mean rests on: finished and reviewed ones for rounds, else completed ones with the measure. */
  coverage: Record<Measure | "fixRounds", number>;
}

const hasReviewRound = ({ rounds }: Item) => rounds.some(({ kind }) => kind === "review");

export const ROUNDS_ARE_LOWER_BOUND = "Rounds are a lower bound: reviews by people and bots do not all leave a trace.";

/** Abandoned work is in the sum and not in the count. Items that lack the measure are in neither. */
function perCompletedItem(finished: Contribution[], measure: Measure) {
  let [spent, completed] = [0, 0];
  for (const one of finished) {
    const amount = one[measure];
    if (amount === null) continue;
    spent += amount;
    if (isCompleted(one.item)) completed++;
  }
  return { mean: completed ? spent / completed : null, completed };
}

export function sumOutcomes(contributions: Contribution[]): Outcomes {
  const finished = contributions.filter(({ item }) => isFinished(item));
  const merged = finished.filter(({ item }) => item.status === "merged");
  const reviewed = contributions.filter((one) => one.fixRounds !== null);
  const judged = reviewed.filter(({ item }) => isFinished(item));
  const escaped = merged.filter((one) => hasEscape(one, "confirmed")).length;
  const allChecked = merged.length > 0 && merged.every(({ item }) => item.unchecked === null);
  const allCounted = reviewed.every((one) => one.blockingFindings !== null);
  const tokens = perCompletedItem(finished, "tokens");
  const cost = perCompletedItem(finished, "cost");
  const ledger = perCompletedItem(finished, "ledgerTokens");
  return {
    items: contributions.length,
    completed: finished.filter(({ item }) => isCompleted(item)).length,
    merged: merged.length,
    fixRounds: sumMeasured(reviewed, (one) => one.fixRounds),
    fixRoundsPerItem: judged.length ? sumBy(judged, (one) => one.fixRounds ?? 0) / judged.length : null,
    fixRoundsAreLowerBound: reviewed.some(({ item, role }) => role !== "gate" && hasReviewRound(item)),
    blockingFindings: allCounted ? sumMeasured(reviewed, (one) => one.blockingFindings) : null,
    escapes: escaped > 0 || allChecked ? escaped : null,
    suspectedEscapes: merged.filter((one) => hasEscape(one, "suspected")).length,
    tokensPerCompletedItem: tokens.mean,
    ledgerTokensPerCompletedItem: ledger.mean,
    costPerCompletedItem: cost.mean,
    coverage: {
      fixRounds: judged.length,
      tokens: tokens.completed,
      cost: cost.completed,
      ledgerTokens: ledger.completed,
    },
  };
}
