import { describe, expect, test } from "vitest";
import { agentFile, logLaunch, Shop } from "../../support/shop";

const settings = (values) => new Shop().save(".claude/settings.json", JSON.stringify(values));
const switched = { turns: [{ output: 900 }, { on: "sonnet high", output: 100 }] };

describe("the cause is one that the records show", () => {
  test.each([
    [
      "another model than the parent's",
      new Shop(),
      "sonnet high",
      { call: "opus high" },
      /another model, and its records do not show why/,
    ],
    ["the parent's model", new Shop(), "opus high", { call: "sonnet high" }, /parent's model.*do not show why/],
    [
      "the parent's model, where the settings force it",
      settings({ env: { CLAUDE_CODE_SUBAGENT_MODEL: "opus" } }),
      "opus high",
      { call: "sonnet high" },
      /SUBAGENT_MODEL/,
    ],
    [
      "another effort",
      new Shop(),
      "opus low",
      { call: "opus high" },
      /another effort, and its records do not show why/,
    ],
    [
      "the variable's effort",
      settings({ env: { CLAUDE_CODE_EFFORT_LEVEL: "low" } }),
      "opus low",
      { call: "opus high" },
      /EFFORT_LEVEL` in `.claude.settings.json`/,
    ],
    [
      "an effort above the asked one, at the cap",
      settings({ maxEffortLevel: "high" }),
      "opus high",
      { call: "opus low" },
      /do not show why/,
    ],
    [
      "a model that is not allowed",
      settings({ availableModels: ["opus"] }),
      "opus high",
      { call: "sonnet high" },
      /availableModels/,
    ],
    ["an effort that the model lacks", new Shop(), "claude-opus-4-6 high", { call: "opus xhigh" }, /clamp: the model/],
    ["a capped effort", settings({ maxEffortLevel: "medium" }), "opus medium", { call: "opus high" }, /maxEffortLevel/],
    ["a switch that wrote little", new Shop(), "opus high", switched, /changed in mid-run/],
    ["a brief with no call", new Shop(), "opus high", { call: null, brief: "Model: sonnet high" }, /Only the brief/],
  ])("%s", async (_, shop, ran, launch, cause) => {
    const findings = await shop.launch("a", "tester", ran, launch).findings("asked-not-ran");
    expect(findings).toMatchObject([{ on: "a", cause: expect.stringMatching(cause) }]);
  });
});

test("it says what was asked and all that ran", async () => {
  const [{ detail }] = await new Shop().launch("a", "tester", "opus high", switched).findings("asked-not-ran");
  expect(detail).toBe("Asked opus high, ran opus-5-5 high, then sonnet-5-5 high.");
});

test("an alias on its own family, an unmeasured part or one lifted turn is no finding", async () => {
  const shop = new Shop()
    .launch("older-version", "tester", "claude-sonnet-5 high", { call: "sonnet high" })
    .launch("no-effort-recorded", "tester", "sonnet", { call: "sonnet high" })
    .launch("nothing-asked", "tester", "sonnet low", { call: null })
    .launch("deployment", "tester", "shop-prod-east high", { call: "sonnet high" })
    .launch("ultrathink", "tester", "opus high", { turns: [{ output: 900 }, { on: "opus xhigh", output: 100 }] });
  expect(await shop.subjects("asked-not-ran")).toEqual([]);
});

test("an agent file asks for whatever the call leaves out", async () => {
  const shop = new Shop()
    .save(".claude/agents/tester.md", agentFile("tester", "model: sonnet, effort: high"))
    .launch("as-filed", "tester", "sonnet high", { call: null })
    .launch("overridden", "tester", "sonnet low", { call: null });
  expect(await shop.subjects("asked-not-ran")).toEqual(["overridden"]);
  expect(await shop.subjects("unexplained-departure")).toEqual([]);
});

test("a ledger alone shows it, and on Codex WUWEI's words are Codex's models", async () => {
  const shop = new Shop({ transcripts: false });
  logLaunch(shop, "claude", "builder", "sonnet medium", { asked: "opus" });
  logLaunch(shop, "/root/right", "builder", "gpt-6.1-sol medium", { asked: "opus" });
  logLaunch(shop, "/root/wrong", "builder", "gpt-6-luna medium", { asked: "opus" });
  expect(await shop.subjects("asked-not-ran")).toEqual(["/root/wrong", "claude"]);
});

test("a fork is a finding of its own kind", async () => {
  const shop = new Shop().launch("f", "fork", "opus high", { call: "haiku" });
  expect(await shop.subjects("fork-ignores-setting")).toEqual(["f"]);
  expect(await shop.subjects("asked-not-ran")).toEqual([]);
});
