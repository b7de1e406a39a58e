import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { jsonLines } from "../../support/claude";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";
import { expectSameWhereverCut, expectSoundWithOddFields, foldersWith, launchOf, skippedIn, teamWith } from "../hosts";
import { answer, BUILDER, codexEvent, event, FIX_ROUND, GATE, grokEvent, start, stop, verdict } from "./payloads";

const BEGAN = Date.UTC(2027, 0, 2, 18);
const timeAt = (index) => new Date(BEGAN + index * 1000).toISOString();
const timed = FIX_ROUND.map((payload, index) => ({ timestamp: timeAt(index), ...payload }));
const indented = FIX_ROUND.map((payload) => `${JSON.stringify(payload, null, 2)}\n`).join("");
const named = (name) =>
  JSON.stringify(
    FIX_ROUND.filter((payload) => payload.hook_event_name === name),
    null,
    2,
  );

const ENVELOPES = {
  bare: { "bare.jsonl": jsonLines(FIX_ROUND) },
  wrapped: { "wrapped.jsonl": jsonLines(FIX_ROUND.map((payload, index) => ({ timestamp: timeAt(index), payload }))) },
  "epoch seconds": { "data.log": jsonLines(FIX_ROUND.map((data, index) => ({ ts: BEGAN / 1000 + index, data }))) },
  "an envelope that repeats the ids": { "twice.jsonl": jsonLines(FIX_ROUND.map((raw) => ({ ...raw, raw }))) },
  "an array for each event": {
    "subagent_start.json": named("SubagentStart"),
    "subagent_stop.json": named("SubagentStop"),
    "post_tool_use.json": named("PostToolUse"),
  },
  entries: { "entries.json": JSON.stringify({ entries: timed }) },
  indented: { "indented.jsonl": indented },
  "UTF-16 from PowerShell": { "shell.log": Buffer.from(`\ufeff${jsonLines(FIX_ROUND)}`, "utf16le") },
  "a byte order mark and CRLF": { "windows.jsonl": `\ufeff${jsonLines(FIX_ROUND).replaceAll("\n", "\r\n\r\n")}` },
  "a file for each payload": Object.fromEntries(
    FIX_ROUND.map((one, index) => [`each/${index}.json`, JSON.stringify(one)]),
  ),
  "a file for each day": {
    "day-2027-01-02.jsonl": jsonLines(timed.slice(0, 7)),
    "day-2027-01-03.jsonl": jsonLines(timed.slice(7)),
  },
};

const hooks = (payloads) => teamWith({ hooks: { "hooks.jsonl": jsonLines(payloads) } });
const verdictsOf = (launch) => launch.runs.map(({ report }) => report?.verdict);

function expectFixRound(team) {
  expect(team.launches).toHaveLength(2);
  expect(launchOf(team, BUILDER)).toMatchObject({
    seat: "builder",
    model: "claude-sonnet-5-5",
    effort: "low",
    runCount: 2,
    tokens: null,
    itemId: "cart-1",
  });
  expect(team.items).toMatchObject([{ id: "cart-1", tier: "light", fixRounds: 1 }]);
  expect(verdictsOf(launchOf(team, GATE))).toEqual(["FIX", "PASS"]);
  expect(skippedIn(team)).toBe(0);
}

describe("envelopes", () => {
  test.each(Object.entries(ENVELOPES))("%s", async (_, files) => expectFixRound(await teamWith({ hooks: files })));

  test("loggers that hold the same events are not added together", async () => {
    expectFixRound(await teamWith({ hooks: Object.assign({ "hook.py": "print({" }, ...Object.values(ENVELOPES)) }));
  });

  test("the nearest time is the event's", async () => {
    const log = JSON.stringify({ timestamp: timeAt(99), entries: [{ ts: BEGAN, data: start(BUILDER, "builder") }] });
    expect((await teamWith({ hooks: { "log.json": log } })).launches[0].at).toBe(BEGAN);
  });

  test("a payload that a tool's text quotes is no event", async () => {
    const quoting = answer(BUILDER, "builder", "Build.", { content: [start(GATE, "reviewer")] });
    expect((await hooks([quoting])).launches.map(({ agentId }) => agentId)).toEqual([BUILDER]);
  });

  test.each([
    ["lines", `${jsonLines(FIX_ROUND.slice(0, 3))}{"hook_event_name":"Sub\n${jsonLines(FIX_ROUND.slice(3))}{"cwd`, 4],
    ["indented objects", `{\n  "hook_event_name": "Sub\n${indented}{\n  "cwd`, 1],
  ])("damage among %s is counted with its line, and an unfinished end is not", async (_, log, line) => {
    const team = await teamWith({ hooks: { "hooks.log": log } });
    expect(team.sources[0]).toMatchObject({ skippedLines: 1, problems: [{ line }] });
    expect(launchOf(team, GATE).runCount).toBe(2);
  });
});

test("a whole file that is not JSON is reported", async () => {
  const log = JSON.stringify({ entries: timed }).replace(/]}$/, ",]}");
  expect(skippedIn(await teamWith({ hooks: { "log.json": log } }))).toBe(1);
});

describe("a log that changes", () => {
  test("gives the same facts wherever its lines are cut", () =>
    expectSameWhereverCut("hooks", ENVELOPES.bare, "bare.jsonl"));

  test("gives the same facts wherever its indented objects are cut", () =>
    expectSameWhereverCut("hooks", ENVELOPES.indented, "indented.jsonl"));

  test("keeps the entries that rotated out", async () => {
    const [folder, db] = [tempFolder(), join(tempFolder(), "store.db")];
    const ingest = (entries) =>
      teamFrom({ hooks: writeFiles(folder, { "log.json": JSON.stringify({ entries }) }) }, { db });
    await ingest(timed.slice(0, 8));
    expectFixRound(await ingest(timed.slice(5)));
  });

  test("counts a rotated file once", async () => {
    const sources = foldersWith({ hooks: { "hooks.jsonl": jsonLines(timed.slice(0, 7)) } });
    const db = join(tempFolder(), "store.db");
    await teamFrom(sources, { db });
    renameSync(join(sources.hooks, "hooks.jsonl"), join(sources.hooks, "hooks.jsonl.1"));
    writeFiles(sources.hooks, { "hooks.jsonl": jsonLines(timed.slice(7)) });
    expectFixRound(await teamFrom(sources, { db }));
  });
});

describe("runs", () => {
  const refused = [
    stop(GATE, "reviewer", "Verdict: PASS"),
    stop(GATE, "reviewer", "Verdict: FIX", { stop_hook_active: true }),
  ];
  const handback = event("PostToolUse", {
    agent_id: GATE,
    tool_name: "SubagentHandback",
    tool_input: { message: "Verdict: FIX" },
  });
  const failure = event("StopFailure", { agent_id: GATE, agent_type: "reviewer", last_assistant_message: "Failed" });
  const result = answer(GATE, "reviewer", "Review.", { status: "completed", content: [{ text: "Verdict: FIX" }] });
  const begin = start(GATE, "reviewer");

  test.each([
    ["a refused stop is no second run", [begin, ...refused], ["FIX"]],
    ["with no starts, stops that are no repeats are the runs", [...refused, refused[0]], ["FIX", "PASS"]],
    ["a handback is the report", [begin, handback, refused[0]], ["FIX"]],
    ["a run that never stopped has no report", [begin, begin, refused[0]], [undefined, "PASS"]],
    ["an error's notice is no report", [begin, failure], [undefined]],
    [
      "the call's result stands in for a stop with no message",
      [begin, stop(GATE, undefined, undefined), result],
      ["FIX"],
    ],
  ])("%s", async (_, payloads, verdicts) => {
    const launch = launchOf(await hooks(payloads), GATE);
    expect([launch.runCount, verdictsOf(launch)]).toEqual([verdicts.length, verdicts]);
  });

  test("in files of their own, a failed first run does not take the second run's report", async () => {
    const at = (index, payload) => ({ timestamp: timeAt(index), ...payload });
    const files = {
      "start.json": JSON.stringify([at(0, begin), at(2, begin)]),
      "failure.json": JSON.stringify([at(1, failure)]),
      "stop.json": JSON.stringify([at(3, refused[0])]),
    };
    expect(verdictsOf(launchOf(await teamWith({ hooks: files }), GATE))).toEqual([undefined, "PASS"]);
  });

  test("Codex starts an agent once, and each turn is a run", async () => {
    const stops = [
      ["t1", "FIX", "1111111a"],
      ["t2", "PASS", "2222222b"],
    ].map(([turn, word, head]) => codexEvent("SubagentStop", turn, verdict(word, head)));
    const [launch] = (await hooks([codexEvent("SubagentStart", "t1"), ...stops])).launches;
    expect(launch).toMatchObject({ host: { name: "codex" }, model: "gpt-6.2-sol", effort: null, runCount: 2 });
    expect(verdictsOf(launch)).toEqual(["FIX", "PASS"]);
  });

  test("Grok Build's stop names the child as its session, and an event logged twice is one", async () => {
    const end = { session_id: GATE, timestamp: "2027-01-02T18:43:00Z", lastAssistantMessage: "Verdict: FIX" };
    const [first, last] = [grokEvent("SubagentStart", {}), grokEvent("SubagentStop", end)];
    const { launches } = await hooks([first, first, last, last]);
    expect(launches).toMatchObject([{ host: { name: "grok" }, sessionId: first.session_id, model: null, runCount: 1 }]);
    expect(verdictsOf(launches[0])).toEqual(["FIX"]);
  });
});

describe("no launch", () => {
  test.each([
    ["a compaction", [stop(GATE, "", "<summary>")]],
    ["a compaction under --agent", [event("SessionStart", { agent_type: "lead" }), stop(GATE, "lead", "<summary>")]],
    ["an old client's warm-up", [start("6369c0a", "Explore"), stop("6369c0a", undefined, undefined)]],
    ["a rejected call", [{ ...answer(GATE, "reviewer", "Review."), tool_response: "Denied" }]],
    ["a record with no agent", [event("SubagentStop"), event("Stop", { last_assistant_message: "Verdict: FIX" })]],
  ])("%s", async (_, payloads) => expect((await hooks(payloads)).launches).toEqual([]));

  test("but an Explore agent of today is one", async () => {
    expect((await hooks([start(GATE, "Explore"), stop(GATE, "Explore", "Found.")])).launches).toHaveLength(1);
  });
});

test("a field of another type is no error", () =>
  expectSoundWithOddFields("hooks", ENVELOPES.wrapped, "wrapped.jsonl"));
