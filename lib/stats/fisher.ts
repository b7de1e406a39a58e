import { ALPHA } from "./interval";

export interface Rate {
  events: number;
  n: number;
}

function logChoose(n: number, k: number): number {
  let sum = 0;
  for (let step = 1; step <= k; step++) sum += Math.log((n - k + step) / step);
  return sum;
}

/** Whether the first rate is above the second, by Fisher's exact test, one-sided at 5%. */
export function isClearlyAbove(first: Rate, second: Rate): boolean {
  const events = first.events + second.events;
  const logWays = logChoose(first.n + second.n, events);
  let chance = 0;
  for (let own = first.events; own <= Math.min(events, first.n); own++) {
    chance += Math.exp(logChoose(first.n, own) + logChoose(second.n, events - own) - logWays);
  }
  return chance < ALPHA;
}
