import type { Estimate, Interval } from "./interval";

export interface Difference {
  /** The first less the second. */
  value: number;
  /** Null where either side has too few items for an interval. */
  interval: Interval | null;
  /** Where the first stands. "unclear" unless the interval excludes zero. */
  direction: "lower" | "higher" | "unclear";
}

/** Combines two independent intervals by Zou and Donner's method (MOVER), which keeps the skew of each. */
export function differenceOf(first: Estimate, second: Estimate): Difference {
  const value = first.value - second.value;
  if (!first.interval || !second.interval) return { value, interval: null, direction: "unclear" };
  const low = value - Math.hypot(first.value - first.interval.low, second.interval.high - second.value);
  const high = value + Math.hypot(first.interval.high - first.value, second.value - second.interval.low);
  return { value, interval: { low, high }, direction: high < 0 ? "lower" : low > 0 ? "higher" : "unclear" };
}
