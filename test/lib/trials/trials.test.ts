import fc from "fast-check";
import { expect, test } from "vitest";
import { wuwei } from "../../../adapters/frameworks/wuwei";
import { codex } from "../../../adapters/hosts/codex";
import { AGENT_FILES, detailsOf, EFFORTS, isLower, NO_FILTER } from "../../../lib/model";
import { makeProposals } from "../../../lib/reports/rule/proposals";
import { lowerSettings } from "../../../lib/reports/trials/estimate";
import { linesToPaste, suggestTrials } from "../../../lib/reports/trials/trials";
import { stepTitle, trialSentence } from "../../../lib/reports/trials/words";
import { formatSetting } from "../../../lib/text/format";
import { project, setting } from "../../support/invented-team";
import { agentFile, logLaunch, Shop } from "../../support/shop";

// 100,000 output tokens cost $2 on Opus 5.5, $1 on Sonnet 5.5 and $0.05 on Haiku 5.5.
const WORK = { turns: [{ output: 100_000 }] };
const TRIAL = { brief: "Model reason: trial of a lower setting" };
const titles = async (shop) => (await shop.read(suggestTrials)).map(stepTitle);

test("each class gets its next lower effort, ranked by the estimated saving in a month", async () => {
  const shop = new Shop().merged(4, "builder", "standard", "opus medium", WORK);
  shop.day(14.5).merged(2, "builder", "full", "opus high", WORK).merged(2, "builder", "light", "sonnet medium", WORK);
  const trials = await shop.read(suggestTrials);
  // In 15 days: $8 × (1 − 0.48/0.66), $4 × (1 − 0.66/1) and $2 × (1 − 0.49/0.54), each doubled.
  expect(trials.map((trial) => [stepTitle(trial), trial.saving.perMonth, trial.days])).toEqual([
    ["builder standard: opus-5-5 medium → opus-5-5 low", expect.closeTo(4.3636, 3), 38],
    ["builder full: opus-5-5 high → opus-5-5 medium", expect.closeTo(2.72, 3), 75],
    ["builder light: sonnet-5-5 medium → sonnet-5-5 low", expect.closeTo(0.3704, 3), 75],
  ]);
  expect(trialSentence(trials[0])).toBe(
    "Estimated saving: $4.36 a month (27%). From 4 launches over 15 days. 10 merged items should take about 38 days.",
  );
  expect(trials[0].lines).toEqual([
    {
      where: "At the top of each brief, with `model: opus` and `effort: low` in the call",
      text: "Model: opus low (builder standard)\nModel reason: trial of a lower setting",
    },
  ]);
  expect(makeProposals(await shop.team(), NO_FILTER)).toEqual([]);
});

test("one launch at too slow a pace for the window gets no trial", async () => {
  const shop = new Shop().merged(4, "builder", "standard", "opus medium", WORK);
  shop.day(14.5).merged(1, "builder", "light", "sonnet medium", WORK);
  expect(await titles(shop)).toEqual(["builder standard: opus-5-5 medium → opus-5-5 low"]);
});

test("a cheaper model comes once no lower effort is left, and never below a floor", async () => {
  const shop = new Shop()
    .save(".wuwei/config.toml", 'models = {"builder" = "sonnet low", "sentinel-goal" = "sonnet low"}\n')
    .merged(1, "builder", "light", "sonnet low", WORK)
    .merged(1, "sentinel-goal", "light", "sonnet low", WORK);
  expect(await shop.read(suggestTrials)).toMatchObject([
    {
      row: { seat: "builder" },
      to: setting("haiku low"),
      saving: { perLaunch: expect.closeTo(0.95), share: expect.closeTo(0.95) },
    },
  ]);
});

test("following a trial's own lines makes it run, with its progress and no finding", async () => {
  const shop = new Shop().merged(2, "builder", "standard", "opus medium", WORK);
  const [{ lines }] = await shop.read(suggestTrials, { git: false });
  shop.day(9.5).merged(3, "builder", "standard", "opus low", { brief: lines[0].text });
  // 5 merges in 10 days, so the other 7 take 14.
  expect(await shop.read(suggestTrials)).toMatchObject([
    { to: setting("opus low"), progress: 3, needed: 10, days: 14 },
  ]);
  expect([await shop.subjects("unexplained-departure"), await shop.subjects("asked-not-ran")]).toEqual([[], []]);
});

test("what has been tried decides what comes next", async () => {
  const tried = (count, options) =>
    new Shop()
      .merged(2, "builder", "full", "opus high", WORK)
      .merged(count, "builder", "full", "opus medium", { ...TRIAL, ...options });
  expect(await titles(tried(10, {})), "ready").toEqual([]);
  expect(await titles(tried(2, { escapes: 1 })), "escaped").toEqual([]);
  expect(await titles(tried(10, WORK)), "no saving").toEqual(["builder full: opus-5-5 high → opus-5-5 low"]);
  const stray = new Shop().merged(2, "builder", "full", "opus high").merged(1, "builder", "full", "sonnet low");
  expect(await titles(stray), "a stray launch").toEqual(["builder full: opus-5-5 high → opus-5-5 medium"]);
});

test("launches that an override lowered are no trial", async () => {
  const shop = new Shop().merged(2, "builder", "full", "opus high");
  shop.merged(3, "builder", "full", "sonnet low", { call: "opus high" });
  expect(await shop.read(suggestTrials)).toMatchObject([{ to: setting("opus medium"), progress: null }]);
});

test("a running trial that changes both parts takes the index on its own model, then the other's prices", async () => {
  const shop = new Shop()
    .merged(1, "builder", "full", "opus high", WORK)
    .merged(1, "builder", "full", "sonnet low", TRIAL);
  // $2 less $1 × 0.48.
  expect(await shop.read(suggestTrials)).toMatchObject([{ progress: 1, saving: { perLaunch: expect.closeTo(1.52) } }]);
});

test("ledger tokens serve where there are no others", async () => {
  const shop = logLaunch(new Shop({ transcripts: false }), "a", "sentinel-arch", "opus high", { tokens: 50_000 });
  const [trial] = await shop.read(suggestTrials);
  // $1 × (1 − 0.66), 30 times.
  expect(trial).toMatchObject({ saving: { from: "ledgerTokens", perMonth: expect.closeTo(10.2) }, days: null });
  expect(trialSentence(trial)).toMatch(/^Estimated .* ledger tokens .* pace is unknown\.$/);
});

test("a model with no cost index has a trial and no estimate, at an effort that it accepts", async () => {
  const shop = new Shop()
    .save(".claude/agents/planner.md", agentFile("planner", "model: opus, effort: max"))
    .launch("a", "planner", "claude-opus-4-6 max", WORK);
  const [trial] = await shop.read(suggestTrials);
  expect(trial).toMatchObject({ to: setting("claude-opus-4-6 high"), saving: null });
  expect(trial.lines[1]).toMatchObject({
    where: expect.stringContaining(".claude/agents/planner.md"),
    text: "model: opus\neffort: high",
  });
});

test("on Codex, a role file that pins the effort is the only place to change it", () => {
  const row = {
    table: AGENT_FILES,
    host: codex,
    project: project(),
    seat: "worker",
    file: { path: "worker.toml" },
    setting: setting("gpt-6.1-sol high"),
  };
  expect(linesToPaste(row, row.setting, setting("gpt-6.1-sol medium")).map(({ text }) => text)).toEqual([
    'model = "gpt-6.1-sol"\nmodel_reasoning_effort = "medium"',
  ]);
  expect(lowerSettings({ ...row, floors: [] }, row.setting).map(formatSetting)).toEqual([
    "gpt-6.1-sol medium",
    "gpt-6.1-sol low",
    "gpt-6.1-terra high",
  ]);
});

test("whatever is offered is lower, accepted by its model and above the floor", () => {
  const models = [
    "claude-fable-5-2",
    "claude-opus-5-5",
    "claude-opus-4-6",
    "claude-sonnet-4-5",
    "gpt-6-astra",
    "gpt-6-luna",
    "grok-4.6",
  ];
  const row = { project: project(), floors: wuwei.table.floorsOf("sentinel-arch") };
  fc.assert(
    fc.property(fc.constantFrom(...models), fc.constantFrom(...EFFORTS.slice(2), null), (model, effort) => {
      for (const lower of lowerSettings(row, { model, effort })) {
        expect(isLower(lower, { model, effort }) || (lower.model === model && lower.effort !== effort)).toBe(true);
        expect([...detailsOf(lower.model).efforts, null]).toContain(lower.effort);
        expect(formatSetting(lower)).not.toMatch(/haiku|luna low/);
      }
    }),
  );
});
