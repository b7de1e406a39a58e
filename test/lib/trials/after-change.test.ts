import { expect, test } from "vitest";
import { judgeChanges } from "../../../lib/reports/trials/after-change";
import { suggestTrials } from "../../../lib/reports/trials/trials";
import { adviceSentence, changeSentence, stepTitle } from "../../../lib/reports/trials/words";
import { agentFile, Shop } from "../../support/shop";

// $2 on Opus 5.5, and $1 on Sonnet 5.5.
const WORK = { turns: [{ output: 100_000 }] };

/** Twenty items on the old row, one of which escaped, and then the new row on day 20. */
async function changed({ to = "sonnet medium", trial = 0, trialEscapes = 0 } = {}) {
  const shop = new Shop().save(".wuwei/config.toml", 'repos = ["acme/shop"]\n');
  shop.merged(20, "builder", "standard", "opus medium", { ...WORK, escapes: 1 });
  shop.merged(1, "builder", "light", "sonnet medium");
  shop.merged(trial, "builder", "standard", to, { escapes: trialEscapes });
  await shop.team({ git: false });
  return shop.day(20).save(".wuwei/config.toml", `repos = ["acme/shop"]\nmodels = {"builder standard" = "${to}"}\n`);
}

const since = async (count, escapes, options = {}) =>
  (await changed(options)).merged(count, "builder", "standard", options.to ?? "sonnet medium", { ...WORK, escapes });

test("before and after, with the saving that was made; one escape is no alarm", async () => {
  const changes = await (await since(10, 1, { trial: 3 })).read(judgeChanges);
  expect(changes.map(stepTitle)).toEqual(["builder standard: opus medium → sonnet medium"]);
  expect(changeSentence(changes[0])).toBe(
    "No reason to go back: 1 of 10 merged items escaped since, against 1 of 20 before. " +
      "It has saved $10.00 on 10 completed items, $1.00 each, at list price.",
  );
});

// By Fisher's exact test against 1 of 20: 3 of 10 has p = 0.095, and 4 of 10 has p = 0.031.
test.each([
  [9, 1, "too-early"],
  [10, 3, "keep"],
  [10, 4, "go-back"],
])("%i merged with %i escapes: %s", async (count, escapes, advice) => {
  const shop = await since(count, escapes);
  expect(await shop.read(judgeChanges)).toMatchObject([{ advice }]);
  const isOfferedLower = (await shop.read(suggestTrials, { tier: "standard" })).length > 0;
  expect(isOfferedLower).toBe(advice !== "go-back");
});

test("an escape in its evidence sends it back, even before a launch on the new row", async () => {
  const [change] = await (await changed({ trial: 10, trialEscapes: 1 })).read(judgeChanges);
  expect(adviceSentence(change)).toMatch(
    /^Go back to opus medium: its evidence has a confirmed escape, on item-\d+\.$/,
  );
  expect(change.saving).toBeNull();
});

test("a step up is never sent back down for escapes", async () => {
  expect(await (await since(10, 5, { to: "opus xhigh" })).read(judgeChanges)).toMatchObject([{ advice: "keep" }]);
});

test("without the history, nothing says that it holds", async () => {
  expect(await (await since(10, 0)).read(judgeChanges, { git: false })).toMatchObject([{ advice: "unmeasured" }]);
});

test("a change after the period is not shown", async () => {
  expect(await (await since(1, 0)).read(judgeChanges, { until: "2026-11-10" })).toEqual([]);
});

test("an agent file's row changes with its setting, and not with its other keys", async () => {
  const shop = new Shop().save(".claude/agents/builder.md", agentFile("builder", "model: opus"));
  await shop.launch("a", "builder", "opus high", { item: "cart" }).team();
  shop.day(1).save(".claude/agents/builder.md", agentFile("builder", "model: opus, maxTurns: 50"));
  expect(await shop.read(judgeChanges)).toEqual([]);
  shop.day(2).save(".claude/agents/builder.md", agentFile("builder", "model: sonnet, maxTurns: 50"));
  expect((await shop.read(judgeChanges)).map(stepTitle)).toEqual(["builder: opus → sonnet"]);
});
