// Confidence sequences: intervals that hold at every look together, so a trial may be read each day and stopped on any.
// They are taken over units, since the items of one session are not independent.
import { sumBy } from "../util";
import { ALPHA, type Difference, type Estimate, estimateDifference, MIN_ITEMS_FOR_INTERVAL } from "./interval";

/** What one toss of the coin led to: an amount, such as dollars, over a count of items that may be 0. */
export interface Tally {
  amount: number;
  count: number;
}

/**
 * A trial judges cost, fix rounds and escapes, which share one chance of a false claim. Cost is what it is run for.
 * The rest is kept back because the sequences are exact only for normal data.
 */
const [COST_ALPHA, RATE_ALPHA] = [0.6 * ALPHA, 0.1 * ALPHA];

/** The sequence is at its best at about eight times as many units. Most trials end at 20 to 50. */
const PRIOR_UNITS = 6;

/**
 * How many standard errors an interval reaches after `n` units, where one for a single look reaches about 2. It is the
 * boundary of the t statistic's normal mixture: Lai (1976), "On confidence sequences", as in Lindon and others (2022),
 * "Anytime-valid linear models". Infinite while no result could be clear.
 */
function boundaryAt(n: number, alpha: number): number {
  const [freedom, prior] = [n - 2, PRIOR_UNITS / (PRIOR_UNITS + n)];
  const level = (alpha ** 2 * prior) ** (1 / (freedom + 1));
  return freedom > 0 && level > prior ? Math.sqrt((freedom * (1 - level)) / (level - prior)) : Number.POSITIVE_INFINITY;
}

interface Fit {
  mean: number;
  count: number;
  /** Of the mean, by the delta method. */
  variance: number;
  /** Enough of its units have an item for the variance to mean something. */
  isEnough: boolean;
}

function fit(units: readonly Tally[]): Fit | null {
  const count = sumBy(units, (unit) => unit.count);
  if (count === 0) return null;
  const mean = sumBy(units, (unit) => unit.amount) / count;
  // Each unit is left out in turn, or one that holds most of the items would hide its own error (the jackknife's CR3).
  const variance = sumBy(units, (unit) => ((unit.amount - mean * unit.count) / (count - unit.count)) ** 2);
  return { mean, count, variance, isEnough: units.filter((unit) => unit.count).length >= MIN_ITEMS_FOR_INTERVAL };
}

/** The first arm's cost against the second's, as a share of the second's: −0.35 is a saving of 35%. */
export interface CostChange extends Difference {
  /** How many times today's units would make a change of this size clear. Null with no interval, or no change. */
  growthToDecide: number | null;
}

/** Beyond it, "never" is the honest answer. */
const MOST_GROWTH = 1000;

function growthToDecide(n: number, score: number): number | null {
  let growth = 1;
  while (growth <= MOST_GROWTH && score * Math.sqrt(growth) <= boundaryAt(n * growth, COST_ALPHA)) growth *= 1.02;
  return growth > MOST_GROWTH ? null : growth;
}

/** On the log scale, where skewed costs are nearer to normal. Null where an arm has no item or no cost. */
export function compareCosts(first: readonly Tally[], second: readonly Tally[]): CostChange | null {
  const [a, b] = [fit(first), fit(second)];
  if (!a?.mean || !b?.mean) return null;
  const [n, logRatio] = [first.length + second.length, Math.log(a.mean / b.mean)];
  const value = Math.expm1(logRatio);
  const error = Math.sqrt(a.variance / a.mean ** 2 + b.variance / b.mean ** 2);
  const reach = boundaryAt(n, COST_ALPHA) * error;
  if (!a.isEnough || !b.isEnough || !Number.isFinite(Math.exp(reach)))
    return { value, interval: null, direction: "unclear", growthToDecide: null };
  const [low, high] = [Math.expm1(logRatio - reach), Math.expm1(logRatio + reach)];
  const direction = high < 0 ? "lower" : low > 0 ? "higher" : "unclear";
  return {
    value,
    interval: { low, high },
    direction,
    growthToDecide: growthToDecide(n, Math.abs(logRatio) / error || 0),
  };
}

/** A score interval, which does not call ten items without an event "exactly 0": Poisson's, or under a ceiling Wilson's. */
function estimateRate({ mean, count, variance, isEnough }: Fit, boundary: number, ceiling: number): Estimate {
  if (!isEnough || !Number.isFinite(boundary)) return { value: mean, n: count, interval: null };
  const expected = (mean * (1 - mean / ceiling)) / count;
  const reach = (boundary ** 2 * (variance > expected && expected > 0 ? variance / expected : 1)) / count;
  const [scale, middle] = [1 + reach / ceiling, mean + reach / 2];
  const high = Math.min(ceiling, (middle + Math.sqrt(middle ** 2 - scale * mean ** 2)) / scale);
  return { value: mean, n: count, interval: { low: mean ** 2 / (scale * high), high } };
}

/** The first arm's events per item less the second's. `ceiling` is 1 for a share of items. Null where an arm has none. */
export function compareRates(
  first: readonly Tally[],
  second: readonly Tally[],
  ceiling = Number.POSITIVE_INFINITY,
): Difference | null {
  const [a, b, boundary] = [fit(first), fit(second), boundaryAt(first.length + second.length, RATE_ALPHA)];
  return a && b && estimateDifference(estimateRate(a, boundary, ceiling), estimateRate(b, boundary, ceiling));
}
