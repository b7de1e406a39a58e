// Exact (Clopper-Pearson) bounds on a rate. They are solved from the binomial tail itself, because every report needs
// them and a library's beta quantile takes longer to load than the rule takes to run.
import { ALPHA, type Interval } from "./interval";

const HALVINGS = 44;

function chanceOfAtMost(events: number, n: number, rate: number): number {
  const logOdds = Math.log(rate / (1 - rate));
  let logChance = n * Math.log1p(-rate);
  let sum = Math.exp(logChance);
  for (let count = 1; count <= events; count++) {
    logChance += logOdds + Math.log((n - count + 1) / count);
    sum += Math.exp(logChance);
  }
  return sum;
}

/** The highest rate at which so few events still have the chance `alpha`. */
function highestRate(events: number, n: number, alpha: number): number {
  if (events >= n) return 1;
  let [low, high] = [0, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (chanceOfAtMost(events, n, middle) > alpha) low = middle;
    else high = middle;
  }
  return high;
}

const lowestRate = (events: number, n: number, alpha: number): number => 1 - highestRate(n - events, n, alpha);

/** One-sided 95%: 0 of 10 is 25.9%. */
export const upperBound = (events: number, n: number): number => highestRate(events, n, ALPHA);

/** One-sided 95%: 4 of 10 is 15.0%. */
export const lowerBound = (events: number, n: number): number => lowestRate(events, n, ALPHA);

/** Two-sided 95%. */
export const rateInterval = (events: number, n: number): Interval => ({
  low: lowestRate(events, n, ALPHA / 2),
  high: highestRate(events, n, ALPHA / 2),
});
