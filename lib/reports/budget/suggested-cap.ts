import { quantile } from "../../stats/quantile";

const FEWEST_LAUNCHES = 20;
const FAR_OUT = 3;
const ROUND_TO = 10;

export interface SuggestedCap {
  turns: number;
  /** The launches that it would have stopped. */
  stops: number;
}

/**
 * Tukey's far-out fence, rounded up: it stops a runaway and leaves a long but ordinary launch alone. Twice the median
 * is its least, for a seat whose launches are all alike.
 */
export function suggestCap(turnCounts: number[]): SuggestedCap | null {
  if (turnCounts.length < FEWEST_LAUNCHES) return null;
  const [lower = 0, middle = 0, upper = 0] = [0.25, 0.5, 0.75].map((share) => quantile(turnCounts, share) ?? 0);
  const fence = Math.max(upper + FAR_OUT * (upper - lower), 2 * middle);
  const turns = Math.ceil(fence / ROUND_TO) * ROUND_TO;
  return { turns, stops: turnCounts.filter((count) => count > turns).length };
}
