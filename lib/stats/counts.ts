import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { sumBy } from "../util";
import { ALPHA, type Estimate, type Interval, MIN_ITEMS_FOR_INTERVAL } from "./interval";

/**
 * A Poisson score interval, widened where the counts vary more than Poisson's. A bootstrap would call ten items
 * without a fix round "exactly 0".
 */
function scoreInterval(counts: readonly number[], mean: number, worth: number): Interval {
  const n = counts.length;
  const variance = sumBy(counts, (count) => (count - mean) ** 2) / (n - 1);
  const dispersion = variance > mean ? variance / mean : 1;
  const reach = (tQuantile(1 - ALPHA / 2, n - 1) ** 2 * dispersion) / worth;
  const high = mean + reach / 2 + Math.sqrt(reach * (mean + reach / 4));
  return { low: mean ** 2 / high, high };
}

/** The mean of a small count, such as fix rounds. Null with no items. Uneven weights are worth fewer items (Kish). */
export function countPerItem(counts: readonly number[], weights = counts.map(() => 1)): Estimate | null {
  const n = counts.length;
  if (n === 0) return null;
  const total = sumBy(weights, (weight) => weight);
  const value = sumBy(counts.entries(), ([index, count]) => count * (weights[index] ?? 0)) / total;
  const worth = total ** 2 / sumBy(weights, (weight) => weight ** 2);
  return { value, n, interval: n < MIN_ITEMS_FOR_INTERVAL ? null : scoreInterval(counts, value, worth) };
}
