import { describe, expect, test } from "vitest";
import { DAYS, oddsIn } from "../../../bench/simulated-trials";
import { Random } from "../../../demo/story/random";
import { compareCosts, compareRates } from "../../../lib/stats/sequential";

const each = (amounts) => amounts.map((amount) => ({ amount, count: 1 }));
const around = (middle, n) => each(Array.from({ length: n }, (_, index) => middle * (index % 2 ? 0.5 : 1.5)));

describe("a trial that is read every day for 60 days", () => {
  test.each([
    ["few items", { unitsPerDay: 0.5, skew: 1 }],
    ["items as skewed as real teams'", { unitsPerDay: 2, skew: 1 }],
    ["sessions with several items or none, and a heavier skew", { unitsPerDay: 2, skew: 1.4, inSessions: true }],
  ])("claims a difference that is not there at most 1 time in 20, with %s", (_, world) => {
    expect(oddsIn(new Random(1), { ...world, ratio: 1 }, 2000).anyClaim).toBeLessThanOrEqual(0.05);
  });

  test("finds a saving of 35% four times in five with the manual's 600 items, and keeps the truth in its interval", () => {
    const odds = oddsIn(new Random(1), { unitsPerDay: 600 / DAYS, skew: 1, ratio: 0.65 }, 300);
    expect(odds.cheaper).toBeGreaterThan(0.76);
    expect(odds.cheaper).toBeLessThan(0.88);
    expect(odds.missedTruth).toBeLessThanOrEqual(0.05);
  });
});

test("fifty items of one session are one toss, and give no interval", () => {
  expect(compareCosts([{ amount: 5, count: 50 }], around(1, 50))).toMatchObject({
    interval: null,
    direction: "unclear",
  });
});

test("a unit that merged nothing adds its cost", () => {
  expect(compareCosts([...around(1, 10), { amount: 10, count: 0 }], around(1, 10)).value).toBeCloseTo(1);
  expect(compareCosts([{ amount: 10, count: 0 }], around(1, 10))).toBeNull();
});

test("the units that it asks for do decide a difference that holds", () => {
  const { direction, growthToDecide } = compareCosts(around(0.8, 20), around(1, 20));
  const after = (growth) => compareCosts(...[0.8, 1].map((cost) => around(cost, 2 * Math.ceil(10 * growth)))).direction;
  expect([direction, after(growthToDecide * 0.75), after(growthToDecide)]).toEqual(["unclear", "unclear", "lower"]);
  expect(compareCosts(around(1, 20), around(1, 20)).growthToDecide).toBeNull();
});

test("no escape in either arm is no proof of equal rates, and every item escaping is clear", () => {
  const [none, all] = [0, 1].map((escaped) => each(Array(30).fill(escaped)));
  const { interval } = compareRates(none, none, 1);
  expect(interval.high).toBeGreaterThan(0.2);
  expect(interval.low).toBeCloseTo(-interval.high);
  expect(compareRates(all, none, 1)).toMatchObject({
    value: 1,
    direction: "higher",
    interval: { high: expect.closeTo(1) },
  });
});
