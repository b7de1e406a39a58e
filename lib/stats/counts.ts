import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { sumBy } from "../util";
import { ALPHA, type Estimate, type Interval, MIN_ITEMS_FOR_INTERVAL } from "./interval";

/**
 * A Poisson score interval, widened where the counts vary more than Poisson's. A bootstrap would call ten items
 * without a fix round "exactly 0".
 */
function scoreInterval(counts: readonly number[], mean: number): Interval {
  const n = counts.length;
  const variance = sumBy(counts, (count) => (count - mean) ** 2) / (n - 1);
  const dispersion = variance > mean ? variance / mean : 1;
  const reach = (tQuantile(1 - ALPHA / 2, n - 1) ** 2 * dispersion) / n;
  const high = mean + reach / 2 + Math.sqrt(reach * (mean + reach / 4));
  return { low: mean ** 2 / high, high };
}

/** The mean of a small count, such as fix rounds. Null with no items. */
export function countPerItem(counts: readonly number[]): Estimate | null {
  const n = counts.length;
  if (n === 0) return null;
  const value = sumBy(counts, (count) => count) / n;
  return { value, n, interval: n < MIN_ITEMS_FOR_INTERVAL ? null : scoreInterval(counts, value) };
}
