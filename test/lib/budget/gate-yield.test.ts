import { expect, test } from "vitest";
import { gateYieldJson } from "../../../lib/reports/audit/json";
import { confidenceOf, measureGates } from "../../../lib/reports/budget/gate-yield";
import { Shop } from "../../support/shop";

function shop() {
  const records = new Shop();
  for (const item of ["cart", "tax", "ship"]) {
    records
      .log("item.added", { id: item, tier: "standard", repo: "acme/shop" })
      .launch(`${item}-b`, "wuwei:builder", "opus medium", { item })
      .launch(`${item}-q`, "wuwei:sentinel-quality", "sonnet high", { item, turns: [{ output: 10_000 }] })
      .launch(`${item}-s`, "wuwei:sentinel-security", "opus high", { item, turns: [{ output: 4000 }] });
  }
  return records
    .attest("cart-q", "cart", "a", "FIX", { blocking: 2 })
    .attest("cart-s", "cart", "a", "FIX", { blocking: 1 })
    .attest("cart-q", "cart", "b", "FIX", { blocking: 3 })
    .attest("cart-s", "cart", "b", "PASS", { confidence: "low" })
    .attest("cart-q", "cart", "c", "PASS", { confidence: "high" })
    .merge("cart", { reverted: true })
    .attest("tax-q", "tax", "d", "PASS", { confidence: "high" })
    .attest("tax-s", "tax", "d", "PASS", { confidence: "high" })
    .merge("tax")
    .attest("ship-q", "ship", "e", "PASS", { confidence: "medium" })
    .attest("ship-s", "ship", "e", "ESCALATE")
    .merge("ship", { reverted: true });
}

test("what each gate found, what it spent on it, and what it let through", async () => {
  const [quality, security] = await shop().read(measureGates);
  // Quality spent 30,000 tokens ($0.30) on 5 blockers, and security 12,000 ($0.24) on 1.
  expect(gateYieldJson(quality)).toMatchObject({
    seat: "sentinel-quality",
    reviewed: 3,
    blockingFindings: 5,
    soleBlockers: 3,
    tokensPerBlocker: 6000,
    costPerBlocker: expect.closeTo(0.06),
    ledgerTokensPerBlocker: null,
    passed: 3,
    escapes: 2,
  });
  expect(confidenceOf(quality).split(", ").sort()).toEqual(["high 1 of 2", "medium 1 of 1"]);
  expect(gateYieldJson(security)).toMatchObject({
    blockingFindings: 1,
    soleBlockers: 0,
    tokensPerBlocker: 12_000,
    passed: 2,
    escapes: 1,
    passedEscapes: [{ item: "cart", confidence: "low" }],
  });
});

test("without the history, its escapes are unmeasured", async () => {
  expect((await shop().read(measureGates, { git: false })).map(({ escapes }) => escapes)).toEqual([null, null]);
});

test("a FIX in prose has no count, and a gate with no blocker has no ratio", async () => {
  const records = new Shop()
    .launch("b", "builder", "opus high", { item: "cart" })
    .launch("a", "auditor", "opus high", { item: "cart", report: "Verdict: PASS" })
    .launch("r", "reviewer", "opus high", { item: "cart", report: "Verdict: request changes" });
  expect(await records.read(measureGates)).toMatchObject([
    { seat: "auditor", blockingFindings: 0, soleBlockers: 0, tokensPerBlocker: null },
    { seat: "reviewer", blockingFindings: null, soleBlockers: null, tokensPerBlocker: null },
  ]);
});
