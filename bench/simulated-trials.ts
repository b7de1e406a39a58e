// Invented trials with a known truth, for the tests and for `npx tsx bench/trial-odds.ts`.
import type { Random } from "../demo/story/random";
import { compareCosts, compareRates, type Tally } from "../lib/stats/sequential";

export interface World {
  unitsPerDay: number;
  /** Of the log of an item's cost. At 1, costs vary by 1.3 times their mean, as real teams' do (1.1 to 1.35). */
  skew: number;
  /** The lower arm's true cost, as a share of the table's. */
  ratio: number;
  /** A unit is then a session, with up to four items that share its luck, and often none that is merged. */
  inSessions?: boolean;
}

export const DAYS = 60;

type Unit = Record<"cost" | "rounds" | "escapes", Tally>;

function drawUnit(random: Random, { skew, inSessions }: World, ratio: number): Unit {
  const items = inSessions ? random.pick([0, 1, 1, 1, 2, 4]) : 1;
  const luck = inSessions ? random.logNormal(1, 0.5) : 1;
  let [cost, rounds, escapes, count] = [inSessions ? random.logNormal(0.2, skew) : 0, 0, 0, 0];
  for (let item = 0; item < items; item++) {
    cost += random.logNormal(luck, skew);
    if (!random.chance(0.9)) continue;
    count++;
    rounds += Math.floor(-Math.log2(1 - random.next()) * luck);
    escapes += Number(random.chance(0.08 * luck));
  }
  const tally = (amount: number) => ({ amount, count });
  return { cost: tally(cost * ratio), rounds: tally(rounds), escapes: tally(escapes) };
}

/** Looks at one trial each day, and says what any look showed. */
export function watchTrial(random: Random, world: World) {
  const [lower, table]: [Unit[], Unit[]] = [[], []];
  const tallies = (key: keyof Unit) => [lower.map((unit) => unit[key]), table.map((unit) => unit[key])] as const;
  const seen = { cheaper: false, winner: false, anyClaim: false, missedTruth: false };
  for (let day = 1; day <= DAYS; day++) {
    while (lower.length + table.length < day * world.unitsPerDay) {
      if (random.chance(0.5)) lower.push(drawUnit(random, world, world.ratio));
      else table.push(drawUnit(random, world, 1));
    }
    const cost = compareCosts(...tallies("cost"));
    const all = [cost, compareRates(...tallies("rounds")), compareRates(...tallies("escapes"), 1)];
    const { low = -1, high = Number.POSITIVE_INFINITY } = cost?.interval ?? {};
    seen.cheaper ||= high < 0;
    seen.winner ||= high < 0 || low > 0;
    seen.anyClaim ||= all.some((one) => one && one.direction !== "unclear");
    seen.missedTruth ||= world.ratio - 1 < low || world.ratio - 1 > high;
  }
  return seen;
}

/** The share of trials in which each was ever seen. */
export function oddsIn(random: Random, world: World, trials: number) {
  const watched = Array.from({ length: trials }, () => watchTrial(random, world));
  const share = (key: keyof (typeof watched)[number]) => watched.filter((seen) => seen[key]).length / trials;
  return {
    cheaper: share("cheaper"),
    winner: share("winner"),
    anyClaim: share("anyClaim"),
    missedTruth: share("missedTruth"),
  };
}
