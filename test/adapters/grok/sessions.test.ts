import { expect, test } from "vitest";
import { itemNamed } from "../../../lib/model";
import { expectSameWhereverCut, expectSoundWithOddFields, launchOf, teamWith, tokens } from "../../ingest/hosts";
import { jsonLines } from "../../support/claude";

const BEGAN = Date.UTC(2027, 0, 2, 18);
const [SESSION, FIRST, RESUMED, LATE] = [1, 2, 3, 4].map((digit) => `01a2d7b5-0000-7000-8000-00000000000${digit}`);
const folderOf = (id) => `sessions/%2Fwork%2Fshop/${id}`;

/** Each update is `[second, kind, fields]`. */
const linesOf = (id, updates) =>
  jsonLines(
    updates.map(([second, sessionUpdate, fields], index) => ({
      timestamp: BEGAN / 1000 + second,
      params: { update: { sessionUpdate, ...fields }, _meta: { eventId: `${id}-${index}` } },
    })),
  );
const chunk = (second, who, text) => [second, `${who}_message_chunk`, { content: { text } }];
const spawn = (second, child) => [second, "subagent_spawned", { child_session_id: child, parent_prompt_id: "p1" }];
const counts = (inputTokens, outputTokens, cachedReadTokens, modelCalls) => ({
  inputTokens,
  outputTokens,
  cachedReadTokens,
  modelCalls,
});
const completed = (second, prompt, modelUsage, usageIsIncomplete = false) => [
  second,
  "turn_completed",
  { prompt_id: prompt, usage: { modelUsage, usageIsIncomplete } },
];

function folder(id, kind, model, effort, updates) {
  const summary = {
    info: { id, cwd: "/work/shop" },
    session_kind: kind,
    agent_name: "reviewer",
    current_model_id: model,
  };
  return {
    [`${folderOf(id)}/summary.json`]: JSON.stringify({ ...summary, reasoning_effort: effort }),
    [`${folderOf(id)}/updates.jsonl`]: updates,
  };
}

function notes(id, output, fields = {}) {
  const meta = { child_session_id: id, parent_session_id: SESSION, subagent_type: "reviewer", prompt: "Item: SHOP-3" };
  return {
    [`${folderOf(SESSION)}/subagents/${id}/meta.json`]: JSON.stringify({
      ...meta,
      effective_model_id: "grok-4.5",
      ...fields,
    }),
    [`${folderOf(SESSION)}/subagents/${id}/output.json`]: JSON.stringify({ output }),
  };
}

const firstRun = linesOf(FIRST, [
  chunk(2, "user", "Item: SHOP-3"),
  chunk(3, "agent", "Verdict: "),
  chunk(3, "agent", "FIX"),
  completed(4, "c1", { "grok-4.5": counts(300, 30, 100, 2) }),
]);
const secondRun = linesOf(RESUMED, [
  chunk(6, "user", "Again."),
  chunk(7, "agent", "Verdict: PASS"),
  completed(8, "c2", { "grok-4.5": counts(200, 20, 50, 1) }),
]);
const parentRun = linesOf(SESSION, [
  chunk(0, "user", "Have it reviewed."),
  spawn(1, FIRST),
  spawn(5, RESUMED),
  spawn(9, LATE),
  completed(10, "p1", { "grok-4.6": counts(1000, 90, 400, 3), "grok-4.5": counts(500, 50, 150, 3) }),
]);

const FILES = {
  ...folder(SESSION, "headless", "grok-4.6", "high", parentRun),
  ...folder(FIRST, "subagent", "grok-4.5", "low", firstRun),
  ...folder(RESUMED, "subagent_resume", "grok-4.5", "low", firstRun + secondRun),
  ...folder(
    LATE,
    "subagent",
    "grok-4.6",
    "low",
    linesOf(LATE, [completed(20, "c3", { "grok-4.6": counts(70, 7, 0, 1) }, true)]),
  ),
  ...notes(FIRST, "Verdict: FIX"),
  ...notes(RESUMED, "Verdict: PASS", { resumed_from: FIRST }),
};

test("a session's turn loses the subagents that finished within it, and no other", async () => {
  const team = await teamWith({ grok: FILES });
  expect(launchOf(team, SESSION)).toMatchObject({
    seat: "session",
    settings: [{ model: "grok-4.6", effort: "high" }],
    requests: 3,
    tokens: tokens(600, 90, 400),
  });
  expect(launchOf(team, LATE)).toMatchObject({ tokens: tokens(70, 7), outputIsLowerBound: true });
});

test("a resume goes on under its first id, and its copied lines count once", async () => {
  const team = await teamWith({ grok: FILES });
  const launch = launchOf(team, FIRST);
  expect(team.launches).toHaveLength(3);
  expect(launch).toMatchObject({
    seat: "reviewer",
    sessionId: SESSION,
    effort: "low",
    requests: 3,
    tokens: tokens(350, 50, 150),
  });
  expect(launch.runs.map(({ report }) => report.verdict)).toEqual(["FIX", "PASS"]);
  expect(itemNamed(team, launch.project, launch.itemId)).toMatchObject({ id: "SHOP-3", fixRounds: 1 });
});

test("a subagent whose folder is gone keeps its seat and verdict, with unmeasured tokens", async () => {
  const { launches, items } = await teamWith({ grok: notes(FIRST, "Verdict: FIX") });
  expect(launches).toMatchObject([{ seat: "reviewer", model: "grok-4.5", tokens: null }]);
  expect(items).toMatchObject([{ fixRounds: 1 }]);
});

test("a first turn that is under way is unmeasured, not free", async () => {
  const files = folder(FIRST, "subagent", "grok-4.5", "low", linesOf(FIRST, [chunk(2, "user", "Go.")]));
  expect((await teamWith({ grok: files })).launches).toMatchObject([{ model: "grok-4.5", runCount: 1, tokens: null }]);
});

test.each([SESSION, RESUMED])("the facts are the same wherever the updates of %s are cut", (id) =>
  expectSameWhereverCut("grok", FILES, `${folderOf(id)}/updates.jsonl`),
);

test("a field of another type is no error", () =>
  expectSoundWithOddFields("grok", FILES, `${folderOf(SESSION)}/updates.jsonl`));

test("a damaged summary is named, and costs only the effort", async () => {
  const team = await teamWith({ grok: { ...FILES, [`${folderOf(SESSION)}/summary.json`]: "{" } });
  expect(team.sources.flatMap(({ problems }) => problems)).toMatchObject([
    { reason: expect.stringContaining("summary.json") },
  ]);
  expect(launchOf(team, SESSION)).toMatchObject({ effort: null, tokens: tokens(600, 90, 400) });
});

test("a pull request that an MCP tool opens is followed", async () => {
  const rawInput = { tool_name: "github__create_pull_request", tool_input: { head: "sum" } };
  const content = [{ content: { type: "text", text: '{"url": "https://example.com/acme/shop/pull/7"}' } }];
  const updates = linesOf(SESSION, [
    chunk(0, "user", "Open it."),
    [1, "tool_call", { toolCallId: "m1", rawInput }],
    [2, "tool_call_update", { toolCallId: "m1", status: "completed", content }],
    completed(3, "p1", { "grok-4.6": counts(10, 1, 0, 1) }),
  ]);
  const { launches } = await teamWith({ grok: folder(SESSION, "headless", "grok-4.6", "high", updates) });
  expect(launches[0].work.flatMap(({ branch, pr }) => (pr ? [[branch, pr.number]] : []))).toEqual([["sum", 7]]);
});
