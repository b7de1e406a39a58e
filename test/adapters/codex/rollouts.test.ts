import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { itemNamed } from "../../../lib/model";
import {
  expectSameWhereverCut,
  expectSoundWithOddFields,
  foldersWith,
  launchOf,
  skippedIn,
  teamWith,
  tokens,
} from "../../ingest/hosts";
import { jsonLines } from "../../support/claude";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";

const BEGAN = Date.UTC(2027, 0, 2, 18);

/** A UUIDv7, whose first twelve digits are its time. */
function idAt(second) {
  const time = (BEGAN + second * 1000).toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-000000000000`;
}

const [SESSION, CHILD] = [idAt(0), idAt(10)];
const line = (type, payload) => ({ type, payload });
const event = (type, fields) => line("event_msg", { type, ...fields });
const item = (type, fields) => line("response_item", { type, ...fields });
const git = { branch: "main", repository_url: "https://user:secret@example.com/Acme/Shop.git" };
const header = (id, fields = {}) =>
  line("session_meta", { id, session_id: SESSION, cwd: "/work/shop", source: "cli", git, ...fields });
const spawned = (role, fields = {}) =>
  header(CHILD, {
    parent_thread_id: SESSION,
    source: { subagent: { thread_spawn: { agent_role: role, agent_path: "/root/build" } } },
    ...fields,
  });
const turn = (second, model = "gpt-6.1-terra", effort = "low") => [
  event("task_started", { turn_id: idAt(second) }),
  line("turn_context", { turn_id: idAt(second), model, effort }),
];
const usage = (input, output, cached = 0, written = 0) => ({
  input_tokens: input,
  output_tokens: output,
  cached_input_tokens: cached,
  cache_write_input_tokens: written,
});
const count = (total, last) => event("token_count", { info: { total_token_usage: total, last_token_usage: last } });
const record = (id, counts) => line("token_usage_record", { response_id: id, usage: counts });
const user = (text) => item("message", { role: "user", content: [{ text }] });
const complete = (message, error = undefined) => event("task_complete", { last_agent_message: message, error });
const call = (id, name, input, output) => [
  item("function_call", { call_id: id, name, arguments: JSON.stringify(input) }),
  item("function_call_output", { call_id: id, output }),
];

const pathOf = (id, folder = "sessions/2027/01/02") => `${folder}/rollout-2027-01-02T18-00-00-${id}.jsonl`;
const textOf = (lines) =>
  jsonLines(lines.flat().map((one, index) => ({ timestamp: new Date(BEGAN + index * 1000).toISOString(), ...one })));
const filesOf = (...threads) =>
  Object.fromEntries(threads.map((lines) => [pathOf(lines[0].payload.id), textOf(lines)]));
const teamOf = (...threads) => teamWith({ codex: filesOf(...threads) });
const threadOf = async (lines) => (await teamOf(lines)).launches[0];

const PARENT = [
  header(SESSION),
  turn(1, "gpt-6.2-sol", "high"),
  user("Item: SHOP-1"),
  count(usage(1000, 10), usage(1000, 10)),
  call(
    "c1",
    "spawn_agent",
    { agent_type: "builder", model: "gpt-6-luna", message: "gAAAAABsecret" },
    '{"task_name":"/root/build"}',
  ),
  call("c2", "spawn_agent", { agent_type: "nobody", message: "Go." }, "unknown agent_type"),
  complete("Verdict: PASS"),
];

const FORK = [
  spawned("builder", { forked_from_id: SESSION }),
  ...PARENT,
  turn(11),
  user("<environment_context>Item: NOT-1</environment_context>"),
  user("Item: SHOP-2\nAdd the naïve sum."),
  count(usage(1000, 10), usage(1000, 10)),
  call("c3", "exec_command", { cmd: "git switch -c sum" }, "Process exited with code 0"),
  item("custom_tool_call", { name: "apply_patch", input: "*** Begin Patch\n*** Add File: sum.ts\n+1\n*** End Patch" }),
  count(usage(1300, 30, 200), usage(300, 20, 200)),
  complete("Built."),
  turn(20),
  user("Item: NOT-2"),
  count(usage(1700, 70, 200), usage(400, 40)),
  record("r1", usage(400, 40)),
  complete("Item: SHOP-2\nMended."),
];

describe("counting", () => {
  test("input holds the cache's reads and writes, and a repeated record is one", async () => {
    const first = record("r1", usage(1000, 50, 600, 300));
    const launch = await threadOf([header(SESSION), turn(1), first, count(usage(1000, 50), usage(1000, 50)), first]);
    expect(launch).toMatchObject({
      seat: "session",
      host: { name: "codex" },
      requests: 1,
      tokens: tokens(100, 50, 600, 300),
    });
  });

  test("a count whose total has not moved is a repeat, but two equal requests are two", async () => {
    const [one, two] = [count(usage(100, 5), usage(100, 5)), count(usage(200, 10), usage(100, 5))];
    const launch = await threadOf([header(SESSION), turn(1), event("token_count", { info: null }), one, one, two]);
    expect(launch).toMatchObject({ requests: 2, tokens: tokens(200, 10) });
  });

  test("a fork's inherited turns, counts, settings and brief are not its own", async () => {
    const team = await teamOf(PARENT, FORK);
    expect(team.launches).toHaveLength(2);
    expect(launchOf(team, SESSION)).toMatchObject({ requests: 1, tokens: tokens(1000, 10) });
    expect(launchOf(team, CHILD)).toMatchObject({
      seat: "builder",
      sessionId: SESSION,
      settings: [{ model: "gpt-6.1-terra", effort: "low" }],
      asked: { model: "gpt-6-luna" },
      itemId: "SHOP-2",
      runCount: 2,
      requests: 2,
      tokens: tokens(500, 60, 200),
    });
  });

  test("a turn with no effort does not take the one before it", async () => {
    const turns = [turn(1), record("r1", usage(1, 1)), turn(2, "gpt-5.5", null), record("r2", usage(1, 9))];
    expect(await threadOf([header(SESSION), ...turns])).toMatchObject({ model: "gpt-5.5", effort: null, mixed: true });
  });

  test.each([
    ["on the server, by an old client", "", count(usage(9, 9), usage(9, 9)), true],
    ["on the server, by a new client", "", record("r1", usage(9, 9)), false],
    ["by the client", "A summary.", count(usage(9, 9), usage(9, 9)), false],
  ])("a compaction %s", async (_, message, counted, isLowerBound) => {
    const launch = await threadOf([header(SESSION), turn(1), counted, line("compacted", { message })]);
    expect(launch.outputIsLowerBound).toBe(isLowerBound);
  });
});

describe("threads", () => {
  test.each([
    [{ subagent: { thread_spawn: { agent_role: null } } }, "default"],
    [{ subagent: "review" }, "review"],
    [{ subagent: { other: "guardian" } }, "overhead"],
    ["exec", "session"],
  ])("the source %j is the seat %s", async (source, seat) => {
    expect((await threadOf([header(CHILD, { source }), turn(11)])).seat).toBe(seat);
  });

  test("each run has its own report, and a failed one has none", async () => {
    const brief = item("agent_message", { content: [{ text: "Task name: /root/build\nPayload:\nItem: SHOP-3" }] });
    const team = await teamOf([
      spawned("reviewer"),
      turn(11),
      brief,
      complete("Verdict: FIX"),
      turn(12),
      complete("Failed", {}),
    ]);
    const [launch] = team.launches;
    expect(launch.runs.map(({ report }) => report?.verdict)).toEqual(["FIX", undefined]);
    expect(itemNamed(team, launch.project, launch.itemId)).toMatchObject({ id: "SHOP-3", fixRounds: 1 });
  });

  test("edits, branches and pull requests are read from calls, scripts and items", async () => {
    const command = (script, code, output = "") =>
      event("item_completed", {
        item: {
          type: "CommandExecution",
          id: script,
          command: ["bash", "-lc", script],
          exit_code: code,
          aggregated_output: output,
        },
      });
    const script = (id, input) => item("custom_tool_call", { name: "exec", call_id: id, input });
    const result = (id) => item("custom_tool_call_output", { call_id: id, output: [{ text: "Script completed" }] });
    const { work } = await threadOf([
      spawned("worker"),
      turn(11),
      [script("s1", 'await tools.exec_command({cmd: "git checkout -b sum"})'), result("s1")],
      event("item_completed", { item: { type: "FileChange", changes: { "/work/shop/sum.ts": {} } } }),
      call("c1", "shell", { command: ["git", "push", "origin", "refused"] }, "Exit code: 1"),
      [
        script("s2", 'await tools.exec_command({cmd: "git push origin lost"})'),
        command("git push origin lost", 1),
        result("s2"),
      ],
      command("git push origin sum && gh pr create", 0, "https://example.com/acme/shop/pull/7"),
    ]);
    expect(work.map(({ did, branch, pr }) => [did, branch, pr?.number])).toEqual([
      ["switch", "main", undefined],
      ["create-branch", "sum", undefined],
      ["switch", "sum", undefined],
      ["edit", "sum", undefined],
      ["push", "sum", undefined],
      ["open-pr", "sum", 7],
    ]);
  });

  const [opening, opened] = [{ head: "sum" }, JSON.stringify({ url: "https://example.com/acme/shop/pull/7" })];
  const [asked, answered] = call("m1", "mcp__github__create_pull_request", opening, opened);
  const mcpItem = (status) =>
    event("item_completed", {
      item: {
        type: "McpToolCall",
        id: "m1",
        tool: "create_pull_request",
        arguments: opening,
        status,
        result: { content: [{ type: "text", text: opened }] },
      },
    });
  test.each([
    ["a call", [asked, answered]],
    ["an item", [mcpItem("completed")]],
    ["both", [asked, mcpItem("completed"), answered]],
  ])("a pull request that an MCP tool opens counts once, logged as %s", async (_, lines) => {
    const { work } = await threadOf([spawned("worker"), turn(11), lines]);
    expect(work.flatMap(({ branch, pr }) => (pr ? [[branch, pr.number]] : []))).toEqual([["sum", 7]]);
  });

  test("neither a credential nor a prompt is stored", async () => {
    const team = await teamOf(PARENT, FORK);
    expect(team.projects.map(({ id }) => id)).toEqual(["acme/shop"]);
    expect(JSON.stringify(team.sources)).not.toMatch(/secret|naïve/);
  });
});

describe("files", () => {
  test("the facts are the same wherever a fork's file is cut", () =>
    expectSameWhereverCut("codex", filesOf(FORK), pathOf(CHILD)));

  test("the facts are the same wherever a parent's file is cut", () =>
    expectSameWhereverCut("codex", filesOf(PARENT), pathOf(SESSION)));

  test("a thread that was archived between two ingests counts once", async () => {
    const sources = foldersWith({ codex: { ...filesOf(FORK), "archived_sessions/.keep": "", "history.jsonl": "{\n" } });
    const db = join(tempFolder(), "store.db");
    await teamFrom(sources, { db });
    renameSync(join(sources.codex, pathOf(CHILD)), join(sources.codex, pathOf(CHILD, "archived_sessions")));
    const team = await teamFrom(sources, { db });
    expect(team.launches).toMatchObject([{ runCount: 2, requests: 2, tokens: tokens(500, 60, 200) }]);
    expect(skippedIn(team)).toBe(0);
  });

  test("a thread that was rewritten in place counts once", async () => {
    const [sources, db] = [foldersWith({ codex: filesOf(FORK) }), join(tempFolder(), "store.db")];
    await teamFrom(sources, { db });
    writeFiles(sources.codex, filesOf(FORK.filter((one) => one !== PARENT[0])));
    expect((await teamFrom(sources, { db })).launches).toMatchObject([{ runCount: 2, tokens: tokens(500, 60, 200) }]);
  });

  test("a compressed file is read", async () => {
    const bytes = Buffer.from(textOf(FORK));
    // A Zstandard frame with one stored block: the magic number, a 128 KiB window, and the block's size.
    const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38, 0, 0, 0]);
    frame.writeUIntLE(bytes.length * 8 + 1, 6, 3);
    const team = await teamWith({
      codex: { [`${pathOf(CHILD, "archived_sessions")}.zst`]: Buffer.concat([frame, bytes]) },
    });
    expect(team.launches).toMatchObject([{ tokens: tokens(500, 60, 200) }]);
  });

  test("a fork whose header is damaged does not pass for its parent", async () => {
    const team = await teamWith({ codex: { [pathOf(CHILD)]: textOf(FORK).slice(20) } });
    expect(team.launches).toMatchObject([{ agentId: CHILD, seat: "unknown", tokens: tokens(500, 60, 200) }]);
    expect(skippedIn(team)).toBe(1);
  });
});

test("a field of another type is no error", () =>
  expectSoundWithOddFields("codex", filesOf(PARENT, FORK), pathOf(CHILD)));

test("the fast tier costs twice as much, for as long as it is set", async () => {
  const tier = (name) => event("thread_settings_applied", { thread_settings: { service_tier: name } });
  const spend = (second) => [...turn(second), record(`r${second}`, usage(1000, 0))];
  const { cost } = await threadOf([header(SESSION), spend(1), tier("priority"), spend(2), tier(undefined), spend(3)]);
  expect(cost).toBeCloseTo(0.004, 9);
});
