/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

export interface Estimate {
  value: number;
  /** The number of items behind it. */
  n: number;
  /** Null where there are too few items for one. */
  interval: Interval | null;
}

export const MIN_ITEMS_FOR_INTERVAL = 5;

/** The chance left outside a one-sided bound, or outside both ends of an interval together. */
export const ALPHA = 0.05;

export interface Difference {
  /** The first less the second. */
  value: number;
  /** Null where either side has too few items for an interval. */
  interval: Interval | null;
  /** Where the first stands. "unclear" unless the interval excludes zero. */
  direction: "lower" | "higher" | "unclear";
}

/** Combines two independent intervals by Zou and Donner's method (MOVER), which keeps the skew of each. */
export function estimateDifference(first: Estimate, second: Estimate): Difference {
  const value = first.value - second.value;
  if (!first.interval || !second.interval) return { value, interval: null, direction: "unclear" };
  const low = value - Math.hypot(first.value - first.interval.low, second.interval.high - second.value);
  const high = value + Math.hypot(first.interval.high - first.value, second.value - second.interval.low);
  return { value, interval: { low, high }, direction: high < 0 ? "lower" : low > 0 ? "higher" : "unclear" };
}
