import fc from "fast-check";
import { expect, test } from "vitest";
import { transcriptReader } from "../../../adapters/hosts/claude/transcript";
import { rolloutReader } from "../../../adapters/hosts/codex/rollout";
import { hookLinesReader } from "../../../ingest/hooks/readers";
import { Collector } from "../../../ingest/read/collector";
import { RecordFeed } from "../../../ingest/read/json/records";
import { DEEPEST_NESTING } from "../../../ingest/read/limits";
import { DEFAULT_CONFIG } from "../../support/config";
import { runs } from "../../support/runs";

function read(reader, text, { skims }) {
  const output = new Collector();
  const reading = { found: { path: "log.jsonl" }, output, ...DEFAULT_CONFIG, modifiedAt: 0 };
  const fold = reader.start(reading, undefined);
  let skipped = 0;
  const skim = (line) => skims && fold.skim(line) && ++skipped > 0;
  const add = (record, line) => fold.add(record, line);
  new RecordFeed(reader.isRecord, { skim, add }, output, 1).lines(Buffer.from(`${text}\n`));
  return { skipped, found: { state: fold.finish(), ...output.collected(), ...output.damage } };
}

const oneOf = fc.constantFrom;
const LOOKALIKES = [
  '{"parentUuid":null,',
  '"agentId":"a9"',
  ']},"uuid":"u","timestamp":"2030-01-01"',
  '"}}',
  "\\",
  "é😀",
];
const parts = fc.record({
  text: fc
    .array(fc.oneof(fc.string(), oneOf(...LOOKALIKES, "https://github.com/a/b/pull/7")))
    .map((all) => all.join("")),
  timestamp: fc.nat(10_000_000).map((offset) => new Date(1_800_000_000_000 + offset).toISOString()),
  id: oneOf("call_1", "call_2", "call_3"),
  command: oneOf("ls", "git push origin fix", "git switch -c fix", "gh pr create"),
  sessionId: oneOf("s1", "s1", "s1", "s1", "s1", "s2"),
  gitBranch: oneOf("main", "main", "fix", "", "büg", 'a"b'),
  agentId: oneOf(undefined, undefined, "a1"),
  isOldClient: fc.boolean(),
});

/** Old clients write the session's fields first, and new ones last. */
function claudeLine({ sessionId, gitBranch, agentId, isOldClient }, body) {
  const session = { cwd: "C:\\shop", sessionId, gitBranch };
  return { parentUuid: "p", agentId, ...(isOldClient ? { ...session, ...body } : { ...body, ...session }) };
}
const said = ({ timestamp }, type, message) => ({ type, message: { role: type, ...message }, uuid: "u", timestamp });
const reply = (part, block) =>
  said(part, "assistant", { id: part.timestamp, content: [block], usage: { output_tokens: 5 } });
const result = (part, ids, toolUseResult) => ({
  ...said(part, "user", { content: ids.map((id) => ({ tool_use_id: id, type: "tool_result", content: part.text })) }),
  toolUseResult,
  sourceToolAssistantUUID: "p",
});
const progress = ({ id, timestamp }, data) => ({ type: "progress", data, parentToolUseID: id, timestamp });

const CLAUDE = [
  (part) => said(part, "user", { content: part.text }),
  (part) => reply(part, { type: "tool_use", id: part.id, name: "Bash", input: { command: part.command } }),
  (part) => reply(part, { type: "tool_use", id: part.id, name: "Agent", input: { prompt: part.text } }),
  (part) => result(part, [part.id], { stdout: part.text }),
  (part) => result(part, ["other", part.id], { stdout: part.text }),
  (part) => result(part, [part.id], { prompt: "Go", agentId: "a2" }),
  (part) => progress(part, { type: "bash_progress", output: part.text }),
  (part) => progress(part, { message: said(part, "user", { content: part.text }), agentId: "a2" }),
  (part) => progress(part, { message: reply(part, { type: "text", text: part.text }), agentId: "a2" }),
  (part) => ({ attachment: { text: part.text }, type: "attachment", timestamp: part.timestamp }),
]
  .map((body) => (part) => claudeLine(part, body(part)))
  .concat(
    ({ sessionId, text }) => ({ type: "api-request-blob", sessionId, message: { text } }),
    ({ sessionId, timestamp }) => ({ type: "pr-link", sessionId, prNumber: 3, timestamp }),
  );

const item = ({ timestamp }, payload) => ({ timestamp, type: "response_item", payload });
const call = (part, name) =>
  item(part, { type: "function_call", name, arguments: JSON.stringify({ cmd: part.command }), call_id: part.id });
const CODEX = [
  ({ timestamp }) => ({ timestamp, type: "session_meta", payload: { id: "t1" } }),
  (part) => call(part, "exec_command"),
  (part) => call(part, "spawn_agent"),
  (part) => item(part, { type: "function_call_output", call_id: part.id, output: part.text }),
  (part) => item(part, { type: "function_call_output", call_id: part.id, output: '{"agent_id":"t2"}' }),
];

const toolEvent = ({ sessionId, text, id }, tool_name) => ({
  session_id: sessionId,
  hook_event_name: "PostToolUse",
  tool_name,
  tool_input: { prompt: text },
  tool_response: { agentId: id },
});
const HOOKS = [
  (part) => toolEvent(part, "Bash"),
  (part) => toolEvent(part, "Agent"),
  (part) => ({ ts: part.timestamp, payload: toolEvent(part, "Read") }),
];

/** Most lines are whole. Some are torn, and some lack their line feed, so that the next is glued on. */
function logsOf(kinds) {
  const cut = fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, fc.nat());
  const line = fc
    .tuple(oneOf(...kinds), parts, cut, oneOf("\n", "\n", "\n", "\r\n", ""))
    .map(([kind, part, at, end]) => {
      const whole = JSON.stringify(kind(part));
      return whole.slice(0, at && at % whole.length) + end;
    });
  return fc.array(line, { minLength: 10, maxLength: 40 }).map((lines) => lines.join(""));
}

test.each([
  ["Claude Code", transcriptReader, CLAUDE],
  ["Codex", rolloutReader, CODEX],
  ["hooks", hookLinesReader, HOOKS],
])("%s: skipping lines gives what parsing every line gives", (_, reader, kinds) => {
  let skipped = 0;
  fc.assert(
    fc.property(logsOf(kinds), (log) => {
      const skimmed = read(reader, log, { skims: true });
      expect(skimmed.found).toEqual(read(reader, log, { skims: false }).found);
      skipped += skimmed.skipped;
    }),
    runs(300),
  );
  expect(skipped).toBeGreaterThan(200);
});

test.each([true, false])(
  "a line that is cut at any byte loses no record glued to it (old client: %s)",
  (isOldClient) => {
    const part = { sessionId: "s1", gitBranch: "main", id: "c", text: "ok", timestamp: "2027-01-01", isOldClient };
    const lines = CLAUDE.map((kind) => JSON.stringify(kind(part)));
    const later = CLAUDE.map((kind) => JSON.stringify(kind({ ...part, timestamp: "2027-01-02" })));
    for (const torn of [lines[3], lines[7], lines[9]]) {
      for (let cut = 1; cut <= torn.length; cut++) {
        for (const glued of ["", later[1], later[3], later[11]]) {
          const log = `${lines[0]}\n${torn.slice(0, cut)}${glued}`;
          expect(read(transcriptReader, log, { skims: true }).found).toEqual(
            read(transcriptReader, log, { skims: false }).found,
          );
        }
      }
    }
  },
);

test("the limit of nesting holds on a short line too", () => {
  const nested = (depth) => `{"a":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
  const log = [nested(DEEPEST_NESTING), nested(DEEPEST_NESTING + 1)].join("\n");
  expect(read(transcriptReader, log, { skims: true }).found.problems).toEqual([
    { line: 2, reason: expect.stringContaining("deeper than") },
  ]);
});
