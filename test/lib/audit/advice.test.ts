import { expect, test } from "vitest";
import { agentFile, logLaunch, Shop } from "../../support/shop";

const REASON = { brief: "Model reason: a trial" };

function reviewed(shop, item, builder, ...gates) {
  shop.launch(`${item}-b`, "wuwei:builder", builder, { item });
  for (const [index, gate] of gates.entries()) shop.launch(`${item}-g${index}`, "wuwei:sentinel-arch", gate, { item });
}

test("an item needs one gate on another model than its builder's", async () => {
  const shop = new Shop();
  reviewed(shop, "same", "opus medium", "opus high", "opus xhigh");
  reviewed(shop, "same-family", "opus medium", "claude-opus-5 high");
  reviewed(shop, "diverse", "opus medium", "opus high", "sonnet high");
  reviewed(shop, "ungated", "opus medium");
  reviewed(shop, "rescued", "sonnet medium", "opus high");
  shop.launch("rescuer", "wuwei:builder", "opus medium", { item: "rescued" }).resume("rescued-g0");
  expect(await shop.subjects("same-model-gates")).toEqual(["rescued", "same", "same-family"]);
});

test("in a ledger, a gate's later verdict is a review of the later builder", async () => {
  const shop = new Shop({ transcripts: false });
  logLaunch(shop, "first", "builder", "haiku low", { item: "cart" });
  logLaunch(shop, "gate", "sentinel-quality", "sonnet high", { item: "cart" });
  logLaunch(shop, "rescuer", "builder", "sonnet medium", { item: "cart" });
  expect(await shop.subjects("same-model-gates")).toEqual([]);
  shop.log("attest", { agent: "gate", gate: "quality", item: "cart", verdict: "PASS" });
  expect(await shop.subjects("same-model-gates")).toEqual(["cart"]);
});

test("a fix that fails too calls for a step up", async () => {
  const shop = new Shop();
  const sentBack = (item, builder, rounds) => {
    reviewed(shop, item, builder, "sonnet high");
    shop.attest(`${item}-g0`, item, "a", "FIX");
    if (rounds === 2) shop.resume(`${item}-b`).attest(`${item}-g0`, item, "b", "FIX");
    return shop;
  };
  sentBack("stayed", "opus medium", 2).resume("stayed-b");
  sentBack("stepped", "opus medium", 2).launch("higher", "wuwei:builder", "opus high", { item: "stepped" });
  sentBack("first-fix", "opus medium", 1).resume("first-fix-b");
  sentBack("waiting", "opus medium", 2);
  sentBack("at-the-top", "claude-fable-5-1 xhigh", 2).resume("at-the-top-b");
  expect(await shop.findings("no-step-up")).toMatchObject([
    { on: "stayed", detail: "2 fix rounds. It stayed on opus-5-5 medium; one rung up is opus-5-5 high." },
  ]);
});

test("in a ledger, a later head shows that the builder stayed", async () => {
  const shop = new Shop({ transcripts: false });
  for (const [item, verdicts] of Object.entries({ stayed: ["FIX", "FIX", "PASS"], waiting: ["FIX", "FIX"] })) {
    logLaunch(shop, item, "builder", "opus medium", { item });
    for (const [head, verdict] of verdicts.entries())
      shop.log("attest", { item, gate: "arch", head: `${head}`.repeat(40), verdict });
  }
  expect(await shop.subjects("no-step-up")).toEqual(["stayed"]);
});

test("max is flagged in a review loop that the table does not put on it, and in shared settings", async () => {
  const shop = new Shop()
    .save(".claude/agents/auditor.md", agentFile("auditor", "model: opus, effort: max"))
    .launch("prescribed", "auditor", "opus max")
    .launch("no-loop", "planner", "opus max")
    .launch("in-loop", "reviewer", "opus max");
  expect(await shop.subjects("max-effort")).toEqual(["in-loop"]);
  const shared = new Shop().save(".claude/settings.json", '{"effortLevel": "max"}');
  expect(await shared.findings("max-effort")).toMatchObject([
    { on: null, cause: expect.stringContaining("drops it"), detail: "effortLevel is max in `.claude/settings.json`." },
  ]);
});

test("an effort that the model does not accept is flagged in a call and in a row", async () => {
  const shop = new Shop()
    .save(".claude/agents/planner.md", agentFile("planner", "model: claude-opus-4-6, effort: xhigh"))
    .launch("asked", "scout", "claude-haiku-4-5", { call: "haiku low" })
    .launch("not-asked", "scout", "claude-haiku-4-5");
  expect((await shop.findings("unaccepted-effort")).map(({ on, cause }) => [on, cause])).toEqual([
    ["asked", "haiku-4-5 does not accept the effort low."],
    [null, "opus-4-6 does not accept the effort xhigh."],
  ]);
});

test.each([
  ["claude-haiku-4-5", 170_000, 1],
  ["claude-haiku-4-5", 80_000, 0],
  ["haiku low", 170_000, 0],
])("a session on %s that peaks at %i has %i findings of a small context", async (session, read, count) => {
  const shop = new Shop({ session })
    .answer({ read })
    .launch("lookup", "scout", "claude-haiku-4-5", { turns: [{ read: 190_000 }] });
  expect(await shop.findings("small-context")).toHaveLength(count);
});

test.each([
  [{ CLAUDE_CODE_EFFORT_LEVEL: "high", CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1" }, 2],
  [{ CLAUDE_CODE_EFFORT_LEVEL: "auto" }, 1],
  [{ CLAUDE_CODE_SUBAGENT_MODEL: "sonnet", CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "0" }, 0],
])("the variables %j flatten the table %i times", async (env, count) => {
  const shop = new Shop().save(".claude/settings.json", JSON.stringify({ env }));
  expect(await shop.findings("flattened-table")).toHaveLength(count);
});

test("a cheaper model before a lower effort is one finding for its class", async () => {
  const shop = new Shop()
    .launch("a", "wuwei:builder", "sonnet medium", REASON)
    .launch("b", "wuwei:builder", "sonnet medium", REASON)
    .launch("c", "wuwei:sentinel-arch", "opus medium", REASON)
    .day(5)
    .launch("d", "wuwei:sentinel-arch", "sonnet high", REASON);
  expect(await shop.findings("model-before-effort")).toMatchObject([
    { detail: "builder standard: 2 launches on sonnet-5-5 medium, and none on opus-5-5 low." },
  ]);
  expect(await shop.findings("model-before-effort", { since: "2026-11-05" })).toEqual([]);
});
