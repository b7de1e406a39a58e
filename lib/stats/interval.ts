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
