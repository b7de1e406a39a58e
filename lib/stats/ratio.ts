import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { ALPHA, type Estimate, type Interval, MIN_ITEMS_FOR_INTERVAL } from "./interval";
import { quantile } from "./quantile";
import { seeded } from "./seeded";

/** What was spent on one finished item. An abandoned item adds its cost and no completion. */
export interface Spent {
  amount: number;
  completed: boolean;
}

interface Fit {
  ratio: number;
  error: number;
}

const RESAMPLES = 999;

/** The ratio of `n` drawn items, with its standard error by the delta method. */
function fitRatio(n: number, draw: (index: number) => Spent): Fit {
  let [sum, squares, completed, completedSum] = [0, 0, 0, 0];
  for (let index = 0; index < n; index++) {
    const item = draw(index);
    sum += item.amount;
    squares += item.amount * item.amount;
    if (item.completed) {
      completed++;
      completedSum += item.amount;
    }
  }
  const ratio = sum / completed;
  const residualSquares = Math.max(0, squares - 2 * ratio * completedSum + ratio * ratio * completed);
  return { ratio, error: Math.sqrt((residualSquares * n) / (n - 1)) / completed };
}

function studentisedResamples(items: Spent[], ratio: number): number[] {
  const next = seeded(items.length);
  const draw = () => items[Math.floor(next() * items.length)] as Spent;
  const scores: number[] = [];
  for (let count = 0; count < RESAMPLES; count++) {
    const fit = fitRatio(items.length, draw);
    // A resample of equal items, or of none completed, has no error to divide by.
    if (fit.error > ratio * 1e-6) scores.push((fit.ratio - ratio) / fit.error);
  }
  return scores;
}

/**
 * Each end is the wider of a bootstrap-t, which follows the skew of the sample, and a t interval on the log scale,
 * which allows for a costly item that the sample happens to lack. Both cover too little on a few skewed costs, so the
 * tails shrink with the sample, by an amount that the simulation tests hold to 95%.
 */
function ratioInterval(items: Spent[], { ratio, error }: Fit): Interval {
  if (error === 0) return { low: ratio, high: ratio };
  const n = items.length;
  const tail = (ALPHA / 2) * (n / (n + 6));
  const factor = Math.exp((tQuantile(1 - tail, n - 1) * error) / ratio);
  const scores = studentisedResamples(items, ratio);
  const resampledEnd = (share: number) => ratio - (quantile(scores, share) ?? 0) * error;
  return {
    low: Math.max(0, Math.min(ratio / factor, resampledEnd(1 - tail))),
    high: Math.max(ratio * factor, resampledEnd(tail)),
  };
}

/** Cost or tokens per completed item. Null where none was completed. */
export function perCompletedItem(spent: readonly Spent[]): Estimate | null {
  // Sorted, so that the same items give the same interval in any order.
  const items = spent.toSorted((a, b) => a.amount - b.amount || Number(a.completed) - Number(b.completed));
  const completed = items.filter((item) => item.completed).length;
  if (completed === 0) return null;
  const fit = fitRatio(items.length, (index) => items[index] as Spent);
  return {
    value: fit.ratio,
    n: items.length,
    interval: completed < MIN_ITEMS_FOR_INTERVAL ? null : ratioInterval(items, fit),
  };
}
