// Claude Code's records, line by line, for tests whose answers are worked out in the test itself.

import { ledgerText } from "../../demo/workspace";
import { teamFrom, tempFolder, writeFiles } from "./seatwise";

export const SESSION = "11111111-1111-4111-8111-111111111111";
export const OTHER_SESSION = "22222222-2222-4222-8222-222222222222";
export const OPUS = "claude-opus-5-5";
export const SONNET = "claude-sonnet-5-5";

const START = Date.UTC(2026, 11, 1, 9);
let serial = 0;

/** Minutes after 09:00 UTC on 1 December 2026. */
export const minute = (count) => START + count * 60_000;

const line = (type, at, more) => ({
  type,
  uuid: `u${++serial}`,
  timestamp: new Date(minute(at)).toISOString(),
  ...more,
});

export const prompt = (at, content, more = {}) => line("user", at, { message: { role: "user", content }, ...more });

export const resume = (at, text = "Go on.") => prompt(at, text, { origin: { kind: "coordinator" } });

/** One line of a response. Its `content` is a text or a block. */
export function reply(
  at,
  content,
  { id = `msg_${++serial}`, model = OPUS, effort = "high", usage = {}, stop = "end_turn", ...more } = {},
) {
  const block = typeof content === "string" ? { type: "text", text: content } : content;
  const message = {
    id,
    model,
    content: [block],
    stop_reason: stop,
    usage: { input_tokens: 10, output_tokens: 100, ...usage },
  };
  return line("assistant", at, { requestId: `req_${id}`, effort, message, ...more });
}

export const tool = (name, input, id = `toolu_${++serial}`) => ({ type: "tool_use", id, name, input });

export const result = (at, id, content, toolUseResult = {}) =>
  prompt(at, [{ type: "tool_result", tool_use_id: id, content }], { toolUseResult });

export const edit = (at, more = {}) => reply(at, tool("Edit", { file_path: "/work/shop/src/cart.ts" }), more);

export function shell(at, command, output = "") {
  const call = tool("Bash", { command });
  return [reply(at, call), result(at, call.id, output)];
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export function sessionFile(lines, { session = SESSION, cwd = "/work/shop", branch = "main" } = {}) {
  const stamped = lines.flat().map((one) => ({ sessionId: session, cwd, gitBranch: branch, ...one }));
  return { [`projects/p/${session}.jsonl`]: jsonLines(stamped) };
}

/** A subagent's transcript and its meta file. */
export function agentFiles(id, type, lines, { session = SESSION, cwd = "/work/shop", branch = "main", ...meta } = {}) {
  const stamped = lines.flat().map((one) => ({ sessionId: session, agentId: id, cwd, gitBranch: branch, ...one }));
  const path = `projects/p/${session}/subagents/agent-${id}`;
  return { [`${path}.jsonl`]: jsonLines(stamped), [`${path}.meta.json`]: JSON.stringify({ agentType: type, ...meta }) };
}

/** A launch of one response, from minute `at` to the next. */
export const briefly = (id, type, at, brief, report, { model = OPUS, effort = "high", usage = {}, ...more } = {}) =>
  agentFiles(id, type, [prompt(at, brief), reply(at + 1, report, { model, effort, usage })], more);

/** `[minute, kind, data]` rows as a workspace's ledger. */
export const ledgerFile = (rows, name = "0a0a0a0a") => ({
  [`.wuwei/ledger/${name}.jsonl`]: ledgerText(rows.map(([at, kind, data]) => ({ at: minute(at), kind, data }))),
});

export const folderOf = (...files) => writeFiles(tempFolder(), Object.assign({}, ...files));

export const teamOf = (...files) => teamFrom({ claude: folderOf(...files) });

export const launchNamed = (team, id) => team.launches.find((launch) => launch.agentId === id);

export const itemNamed = (team, id) => team.items.find((item) => item.id === id);
