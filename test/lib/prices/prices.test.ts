import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readConfig } from "../../../ingest/config/read";
import { sumResponses } from "../../../lib/model";
import { priceList, priceUsage } from "../../../lib/pricing/price-list";
import { libraryPrice } from "../../../scripts/library-price";
import { tempFolder, writeFiles } from "../../support/seatwise";

const prices = priceList();
const DECEMBER = Date.UTC(2026, 11, 1);
const TOKENS = { input: 1000, output: 500, cacheRead: 50_000, cacheWrite5m: 3000, cacheWrite1h: 2000 };

function priceOf(model, responses, modifiers = {}) {
  const producer = { actor: "a", model, effort: null, kind: "response", ...modifiers };
  const sums = sumResponses(
    responses.map(({ at, tokens }) => ({ key: 1, producer, at, end: at, tokens, requests: 1, flags: 0 })),
  );
  return sums.map((sum) => priceUsage(sum, model, prices)).reduce((a, b) => (a === null || b === null ? null : a + b));
}

test("a response costs its list price, with the modifiers that the library leaves out", () => {
  const one = [{ at: DECEMBER, tokens: TOKENS }];
  expect(priceOf("claude-opus-5-5", one)).toBeCloseTo(0.055, 9);
  expect(priceOf("claude-opus-5-5", one, { fast: true, usOnly: true })).toBeCloseTo(0.121, 9);
});

test("an unknown model is unpriced, also where its id begins like a known one", () => {
  for (const model of ["claude-opus-4-10", "composer-2-fast", null])
    expect(priceOf(model, [{ at: DECEMBER, tokens: TOKENS }])).toBeNull();
});

test("the price of summed responses is the sum of the library's price for each", () => {
  const count = fc.nat(120_000);
  const tokens = fc.record({
    input: count,
    output: count,
    cacheRead: count,
    cacheWrite5m: count,
    cacheWrite1h: fc.nat(9000),
  });
  const at = fc.oneof(fc.constant(DECEMBER), fc.integer({ min: Date.UTC(2025, 5), max: Date.UTC(2027, 5) }));
  const models = [...prices.keys()].filter((model) => /^(?:claude-[a-z]+-[4-9]|gpt-[56]|grok-4)\S*$/.test(model));
  expect(models.length).toBeGreaterThan(30);
  fc.assert(
    fc.property(
      fc.constantFrom(...models),
      fc.array(fc.record({ at, tokens }), { minLength: 1 }),
      (model, responses) => {
        const expected = responses.reduce((sum, one) => sum + libraryPrice(model, one.tokens, one.at).total_price, 0);
        expect(priceOf(model, responses)).toBeCloseTo(expected, 6);
      },
    ),
    { numRuns: 300 },
  );
});

describe("a price in the config", () => {
  function ownPrice(toml, model, tokens = TOKENS, modifiers = {}) {
    const own = priceList(readConfig(join(writeFiles(tempFolder(), { "c.toml": toml }), "c.toml")).prices);
    const producer = { actor: "a", model, effort: null, kind: "response", ...modifiers };
    return priceUsage({ producer, at: DECEMBER, tokens, peakContext: 0 }, model, own);
  }
  const table = (key) => `[prices."${key}"]\ninput = 10\noutput = 20\n`;
  const uncached = { ...TOKENS, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 };

  test.each([
    ["opus-9-1", "claude-opus-9-1"],
    ["Opus-9.1", "claude-opus-9-1"],
    ["us.anthropic.claude-opus-9-1-v1:0", "claude-opus-9-1"],
    ["inference-profile/k3f9", "inference-profile/k3f9"],
  ])("under %s prices %s", (key, model) => expect(ownPrice(table(key), model, uncached)).toBeCloseTo(0.02, 9));

  test("with no cache rates takes the vendor's proportions, and with no known vendor leaves the cache unpriced", () => {
    expect(ownPrice(table("opus-9-1"), "claude-opus-9-1")).toBeCloseTo(0.02 + 0.025 + 0.0375 + 0.04, 9);
    expect(ownPrice(table("gpt-5.5"), "gpt-5.5")).toBeCloseTo(0.02 + 0.05 + 0.05, 9);
    expect(ownPrice(table("house-model"), "house-model")).toBeNull();
  });

  test("holds in fast mode too", () => {
    expect(ownPrice(table("gpt-6.1-sol"), "gpt-6.1-sol", uncached, { fast: true })).toBeCloseTo(0.04, 9);
  });
});
