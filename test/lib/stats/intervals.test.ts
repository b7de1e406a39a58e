import { describe, expect, test } from "vitest";
import { countPerItem } from "../../../lib/stats/counts";
import { estimateDifference } from "../../../lib/stats/interval";
import { perCompletedItem } from "../../../lib/stats/ratio";
import { seeded } from "../../../lib/stats/seeded";

const TRIALS = 1000;
const normal = (next) => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
const done = (amount) => ({ amount, completed: true });
const cost = (name, truth, draw) => ({ name, truth, draw, estimate: perCompletedItem });
const rounds = (name, truth, draw) => ({ name, truth, draw, estimate: countPerItem });

const SKEWED = cost("log-normal costs", Math.exp(0.32), (next) => done(Math.exp(0.8 * normal(next))));
const COSTS = [
  SKEWED,
  cost("exponential costs", 1, (next) => done(-Math.log(1 - next()))),
  cost("costs with abandoned items", Math.exp(0.18) / 0.85, (next) => ({
    amount: Math.exp(0.6 * normal(next)),
    completed: next() < 0.85,
  })),
];
const ROUNDS = [
  rounds("up to two fix rounds", 4 / 6, (next) => [0, 0, 0, 1, 1, 2][Math.floor(next() * 6)]),
  rounds("rare fix rounds", 0.1, (next) => Number(next() < 0.1)),
  rounds("long-tailed fix rounds", 1, (next) => Math.floor(-Math.log2(1 - next()))),
];

/** The share of seeded trials in which `holds`. It is given a function that estimates from a fresh sample. */
function shareOf({ draw, estimate }, holds) {
  const next = seeded(1);
  const sample = (n, change = (item) => item) => estimate(Array.from({ length: n }, () => change(draw(next))));
  return Array.from({ length: TRIALS }, () => holds(sample)).filter(Boolean).length / TRIALS;
}

const coverage = (population, n) =>
  shareOf(population, (sample) => {
    const { interval } = sample(n);
    return interval && interval.low <= population.truth && population.truth <= interval.high;
  });

describe.each([10, 30])("with %i items", (n) => {
  test.each(COSTS)("the interval covers the mean of $name about 95% of the time", (population) => {
    const covered = coverage(population, n);
    expect(covered).toBeGreaterThan(0.93);
    expect(covered).toBeLessThan(0.98);
  });

  // Small whole numbers allow no exact 95%, so these may only err on the safe side.
  test.each(ROUNDS)("the interval covers the mean of $name at least as often", (population) => {
    expect(coverage(population, n)).toBeGreaterThan(0.94);
  });

  test.each([...COSTS, ...ROUNDS])(
    "equal $name are called different from 10 others at most 5% of the time",
    (population) => {
      const different = shareOf(
        population,
        (sample) => estimateDifference(sample(n), sample(10)).direction !== "unclear",
      );
      expect(different).toBeLessThanOrEqual(0.05);
    },
  );
});

test("real differences are mostly found with 30 items a side", () => {
  const third = ({ amount }) => done(amount / 3);
  expect(
    shareOf(SKEWED, (sample) => estimateDifference(sample(30, third), sample(30)).direction === "lower"),
  ).toBeGreaterThan(0.8);
  const oneMore = (count) => count + 1;
  expect(
    shareOf(ROUNDS[0], (sample) => estimateDifference(sample(30, oneMore), sample(30)).direction === "higher"),
  ).toBeGreaterThan(0.8);
});

test("abandoned work is charged to the completed items", () => {
  const abandoned = { amount: 6, completed: false };
  expect(perCompletedItem([done(1), done(2), abandoned])).toEqual({ value: 4.5, n: 3, interval: null });
  expect([perCompletedItem([abandoned]), countPerItem([])]).toEqual([null, null]);
});

test("below five items there is no interval and no claim", () => {
  const [few, enough] = [countPerItem([9, 9, 9, 9]), countPerItem([0, 0, 0, 0, 0])];
  expect(estimateDifference(few, enough)).toEqual({ value: 9, interval: null, direction: "unclear" });
  expect(enough.interval.low).toBe(0);
  expect(enough.interval.high).toBeGreaterThan(0.5);
});

test("the order of the items does not move the interval", () => {
  const items = [3, 1, 40, 2, 8, 5, 2].map(done);
  expect(perCompletedItem(items.toReversed())).toEqual(perCompletedItem(items));
});

test.each([0, 0.1, 1e9])("items that all cost %d give that figure at both ends", (amount) => {
  const { interval } = perCompletedItem(Array(7).fill(done(amount)));
  expect(interval.low / (amount || 1)).toBeCloseTo(Math.sign(amount), 6);
  expect(interval.high / (amount || 1)).toBeCloseTo(Math.sign(amount), 6);
});
