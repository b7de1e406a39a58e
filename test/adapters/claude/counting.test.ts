import { expect, test } from "vitest";
import {
  agentFiles,
  briefly,
  jsonLines,
  launchNamed,
  minute,
  OPUS,
  OTHER_SESSION,
  prompt,
  reply,
  result,
  resume,
  SESSION,
  SONNET,
  sessionFile,
  teamOf,
  tool,
} from "../../support/claude";

const builder = async (...lines) =>
  launchNamed(await teamOf(agentFiles("a1", "builder", [prompt(0, "Go"), ...lines])), "a1");

test("a response in several lines counts once, by its largest output, in five classes", async () => {
  const usage = {
    cache_read_input_tokens: 500,
    cache_creation_input_tokens: 70,
    cache_creation: { ephemeral_1h_input_tokens: 30 },
  };
  const launch = await builder(
    reply(1, "a", { id: "m", stop: null, usage: { ...usage, output_tokens: 2 } }),
    reply(1, "b", { id: "m", usage: { ...usage, output_tokens: 90 } }),
  );
  expect(launch.tokens).toEqual({ input: 10, output: 90, cacheRead: 500, cacheWrite5m: 40, cacheWrite1h: 30 });
  expect(launch).toMatchObject({ requests: 1, outputIsLowerBound: false });
});

test("output is a lower bound with no final count, or a compaction that left no usage", async () => {
  expect((await builder(reply(1, "a", { stop: null }))).outputIsLowerBound).toBe(true);
  const boundary = { type: "system", subtype: "compact_boundary", uuid: "c" };
  expect((await builder(reply(1, "a"), boundary)).outputIsLowerBound).toBe(true);
});

test("a compaction's recorded usage is its agent's, and makes no launch mixed", async () => {
  const sent = { model: SONNET, from: { runs: [{ agentId: "a1" }] } };
  const came = { usage: { input_tokens: 5, output_tokens: 4000 }, stop_reason: "end_turn" };
  const record = { type: "attachment", sessionId: SESSION, timestamp: new Date(minute(2)).toISOString() };
  const team = await teamOf(
    agentFiles("a1", "builder", [prompt(0, "Go"), reply(1, "a"), { type: "system", subtype: "compact_boundary" }]),
    {
      [`projects/p/${SESSION}/subagents/model-calls/calls.jsonl.record`]: jsonLines([
        { ...record, uuid: "s", attachment: { sent } },
        { ...record, uuid: "c", parentUuid: "s", attachment: { came } },
      ]),
    },
  );
  expect(team.launches).toMatchObject([
    { model: OPUS, mixed: false, requests: 2, tokens: { output: 4100 }, outputIsLowerBound: false },
  ]);
});

test("advisor calls and replaced attempts are added, and other iterations are not", async () => {
  const entry = (type, output_tokens, model?) => ({ type, output_tokens, model });
  const advised = await builder(
    reply(1, "a", { usage: { iterations: [entry("message", 100), entry("advisor_message", 900, SONNET)] } }),
  );
  expect(advised).toMatchObject({ model: OPUS, mixed: false, requests: 1, tokens: { output: 1000 } });
  const replaced = await builder(
    reply(1, "a", { usage: { iterations: [entry("message", 7, SONNET), entry("fallback_message", 100)] } }),
  );
  expect(replaced).toMatchObject({ model: OPUS, tokens: { output: 107 } });
});

test("a mixed launch has the setting with the most output, the first on a tie", async () => {
  expect(await builder(reply(1, "a"), reply(2, "b", { model: SONNET, usage: { output_tokens: 101 } }))).toMatchObject({
    model: SONNET,
    mixed: true,
  });
  expect(await builder(reply(1, "a", { effort: "low" }), reply(20, "b"))).toMatchObject({ effort: "low", mixed: true });
});

test("a transcript with no response has zero tokens, and an agent with no transcript has none measured", async () => {
  expect(await builder(reply(1, "API error", { model: "<synthetic>" }))).toMatchObject({
    requests: 0,
    tokens: { output: 0 },
    model: null,
  });
  const [gone, rejected] = [
    tool("Agent", { subagent_type: "builder", prompt: "One" }),
    tool("Agent", { prompt: "Two" }),
  ];
  const totals = { agentId: "gone", usage: { output_tokens: 55 }, totalTokens: 55 };
  const team = await teamOf(
    sessionFile([reply(1, gone), result(2, gone.id, "ok", totals), reply(3, rejected), result(3, rejected.id, "No")]),
  );
  expect(team.launches.map(({ seat, tokens }) => [seat, tokens?.output ?? null])).toEqual([
    ["session", 200],
    ["builder", null],
  ]);
});

test("a forked session and a fork agent do not own the responses that they copy", async () => {
  const history = [prompt(0, "Go"), reply(1, "Copied")];
  const team = await teamOf(
    sessionFile(history, { session: OTHER_SESSION }),
    sessionFile([
      prompt(5, "", { type: "queue-operation" }),
      history,
      reply(6, "Own", { usage: { output_tokens: 3 } }),
    ]),
    agentFiles("f1", undefined, [history[1], reply(2, "Own", { usage: { output_tokens: 5 } })], {
      session: OTHER_SESSION,
      isFork: true,
    }),
  );
  expect([OTHER_SESSION, SESSION, "f1"].map((id) => launchNamed(team, id).tokens.output)).toEqual([100, 3, 5]);
  expect(launchNamed(team, "f1").seat).toBe("fork");
});

test("a gateway's one message id is several responses, unless the time is the same too", async () => {
  const weak = (at, input_tokens) => reply(at, "a", { id: "one", requestId: null, usage: { input_tokens } });
  const team = await teamOf(
    agentFiles("a1", "builder", [prompt(0, "Go"), weak(1, 10), weak(2, 20)]),
    agentFiles("a2", "builder", [prompt(0.5, "Go"), weak(2, 20), weak(3, 10)]),
  );
  expect(team.launches.map(({ tokens }) => tokens.input)).toEqual([30, 10]);
});

test("runs are the first turn and each resume, and a line written again is none", async () => {
  const again = resume(2);
  expect(
    (await builder(reply(1, "a"), again, reply(3, "b"), again, prompt(4, "A hook's feedback"), reply(5, "c"))).runCount,
  ).toBe(2);
});

test("a short id in two sessions is two launches, and a transcript exported twice is one", async () => {
  const files = briefly("a1", "builder", 0, "Go", "Done");
  const team = await teamOf(files, briefly("a1", "builder", 5, "Go", "Done", { session: OTHER_SESSION }), {
    "projects/export/copy.jsonl": Object.values(files)[0],
  });
  expect(team.launches.map(({ sessionId, requests }) => [sessionId, requests])).toEqual([
    [SESSION, 1],
    [OTHER_SESSION, 1],
  ]);
});

test("seats lose their plugin prefix, and warm-ups and side questions are overhead", async () => {
  const team = await teamOf(
    briefly("a1", "wuwei:builder", 0, "Go", "Done"),
    briefly("a2", "Explore", 1, "Warmup", "Ready"),
    briefly("aside_question-1", undefined, 2, "Why?", "So"),
    briefly("a4", undefined, 3, "Go", "Done"),
  );
  expect(team.launches.map(({ seat }) => seat)).toEqual(["builder", "overhead", "overhead", "unknown"]);
});

test("a damaged line is counted with its file and line, and the records around and on it are kept", async () => {
  const [[path, text]] = Object.entries(
    agentFiles("a1", "builder", [prompt(0, "Go"), reply(1, "a"), reply(2, "b"), reply(3, "c")]),
  );
  const [brief, a, b, c] = text.split("\n");
  const team = await teamOf({ [path]: `\ufeff${brief}\r\n\n${a.slice(0, 90)}${b}\n{"type":"new-kind"}\n\0\0${c}\n` });
  expect(team.launches[0].requests).toBe(2);
  expect(team.sources).toMatchObject([
    { path: expect.stringContaining(path), skippedLines: 1, problems: [{ line: 3 }] },
  ]);
});

test.each([0, 2])("a transcript saved as a JSON array, indented by %i, is named as one", async (indent) => {
  const [[path, text]] = Object.entries(sessionFile([prompt(0, "Go"), reply(1, "Done")]));
  const team = await teamOf({
    [path]: `\ufeff${JSON.stringify(JSON.parse(`[${text.trim().split("\n")}]`), null, indent)}`,
  });
  expect(team.sources).toMatchObject([{ problems: [{ reason: expect.stringContaining("JSON array") }] }]);
});
