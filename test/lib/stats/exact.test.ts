import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lowerBound, rateInterval, upperBound } from "../../../lib/stats/binomial";
import { isClearlyAbove } from "../../../lib/stats/fisher";
import { median, quantile } from "../../../lib/stats/quantile";

describe("binomial bounds", () => {
  test.each([
    [10, 0.259],
    [29, 0.098],
    [59, 0.05],
  ])("no escape in %i items bounds the rate at %f", (n, bound) => {
    expect(upperBound(0, n)).toBeCloseTo(bound, 3);
  });

  test("4 of 10 and 9 of 30 are the first counts that are surely above 15%", () => {
    const above = (events, n) => lowerBound(events, n) > 0.15;
    expect([above(3, 10), above(4, 10), above(8, 30), above(9, 30)]).toEqual([false, true, false, true]);
  });

  test("reach 0 and 1 exactly, and say nothing with no items", () => {
    expect([lowerBound(0, 7), upperBound(7, 7)]).toEqual([0, 1]);
    expect(rateInterval(0, 0)).toEqual({ low: 0, high: 1 });
  });

  test("agree with the beta quantiles", () => {
    const counts = fc
      .integer({ min: 2, max: 5000 })
      .chain((n) => fc.tuple(fc.integer({ min: 1, max: n - 1 }), fc.constant(n)));
    fc.assert(
      fc.property(counts, ([events, n]) => {
        expect(upperBound(events, n)).toBeCloseTo(betaQuantile(0.95, events + 1, n - events), 8);
        expect(lowerBound(events, n)).toBeCloseTo(betaQuantile(0.05, events, n - events + 1), 8);
        expect(rateInterval(events, n)).toEqual({
          low: expect.closeTo(betaQuantile(0.025, events, n - events + 1), 8),
          high: expect.closeTo(betaQuantile(0.975, events + 1, n - events), 8),
        });
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

test.each([
  // 4 of 10 against none: C(10,4) / C(20,4) = 0.043. With 3 it is 0.105.
  [4, 10, 0, 10, true],
  [3, 10, 0, 10, false],
  [0, 10, 4, 10, false],
  [1, 10, 5, 100, false],
  [90, 600, 50, 600, true],
  [0, 0, 0, 10, false],
])("%i of %i is clearly above %i of %i: %s", (events, n, otherEvents, otherN, above) => {
  expect(isClearlyAbove({ events, n }, { events: otherEvents, n: otherN })).toBe(above);
});

test("quantiles interpolate between numbers in their order, and are null with none", () => {
  expect([median([10, 9, 100]), median([4, 1, 2, 3]), median([])]).toEqual([10, 2.5, null]);
  expect([0, 0.75, 1].map((share) => quantile([40, 10, 30, 20], share))).toEqual([10, 32.5, 40]);
});
