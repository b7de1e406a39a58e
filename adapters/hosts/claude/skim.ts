// Most of a transcript's bytes are tool results, progress and attachments. Such a line is a few short fields, a bulk
// that nothing needs, and a few more short fields. In JSON a quote inside a string is escaped, so text that a tool
// printed cannot pass for any of the keys that are looked for here.
import { isOneValue } from "../../../ingest/read/json/scan";

/** All that counts of such a line. */
export interface Gist {
  sessionId: string;
  /** Only for a tool's result, which shows that its agent was at work. */
  result?: { agentId?: string; gitBranch?: string; timestamp: string };
}

const SHORT_FIELD = /"\w+":(?:"[^"]*"|\w+)/.source;
/** Up to the first object. */
const HEAD = new RegExp(
  `^\\{"parentUuid":(?:"[^"]*"|null),(?:${SHORT_FIELD},){0,32}(?="(?:message|data|attachment)":\\{)`,
);
/** From the last object or list on. It is matched backwards from the line's end. */
const TAIL = new RegExp(`(?<=[}\\]]((?:,${SHORT_FIELD}){1,32})\\})`, "y");

/** By how the bulk opens. A line whose tail lacks `lateKey` may be torn. */
const RESULT = {
  opening: /(?<="type":"user",)"message":\{"role":"user","content":\[\{(?:"tool_use_id":"[^"]|"type":"tool_result",)/y,
  lateKey: /"(?:sourceToolAssistantUUID|gitBranch)":/,
};
const BULKS = [
  RESULT,
  {
    opening: /(?<="type":"progress",)"data":\{(?:"type":"(?:bash|hook|mcp)_progress"|"message":\{"type":"user")/y,
    lateKey: /"parentToolUseID":/,
  },
  { opening: /"attachment":/y, lateKey: /"type":"attachment"|"gitBranch":/ },
];

/** Copies of what was sent. They have no tail. */
const REQUEST_PART = /^\{"type":"api-request-(?:shape|blob)","sessionId":"([\w-]+)"/;
const AFTER_MESSAGE = /\]\},"uuid":"[^"]*","timestamp":"([^"]*)"/y;
/** The value is captured only where it needs no decoding. */
const fieldPattern = (key: string) => new RegExp(`"${key}":(?:"([ !#-[\\]-~]*)")?`);
const [SESSION, AGENT, BRANCH] = [fieldPattern("sessionId"), fieldPattern("agentId"), fieldPattern("gitBranch")];

function matchAt(pattern: RegExp, line: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(line);
}

/** Undefined for a line that must be parsed: it is of another kind, is laid out in another way, or may be damaged. */
export function gistOf(line: string): Gist | undefined {
  const sender = REQUEST_PART.exec(line)?.[1];
  if (sender) return isOneValue(line) ? { sessionId: sender } : undefined;
  const head = HEAD.exec(line)?.[0];
  const kind = head && BULKS.find(({ opening }) => matchAt(opening, line, head.length));
  const tail = kind && matchAt(TAIL, line, line.length)?.[1];
  if (!tail || !kind.lateKey.test(tail)) return undefined;
  const bulk = line.slice(head.length, -tail.length);
  // A record that is glued in has a `parentUuid`, and a crash leaves NULs. Searches that start on a rare byte are fast.
  if (bulk.includes('Uuid":') || bulk.includes("\0")) return undefined;
  const fields = head + tail;
  const sessionId = SESSION.exec(fields)?.[1];
  if (!sessionId) return undefined;
  if (kind !== RESULT) return { sessionId };

  const messageEnd = line.indexOf(']},"uuid":', head.length);
  // A launch's result names its `agentId` after the message, and a teammate's its `teammate_id`.
  const details = bulk.slice(messageEnd - head.length);
  if (messageEnd < 0 || details.includes('Id":') || details.includes('_spawned"')) return undefined;
  const timestamp = matchAt(AFTER_MESSAGE, line, messageEnd)?.[1];
  const [agent, branch] = [AGENT.exec(fields), BRANCH.exec(fields)];
  if (!timestamp || (agent && agent[1] === undefined) || branch?.[1] === undefined) return undefined;
  return { sessionId, result: { agentId: agent?.[1], gitBranch: branch[1], timestamp } };
}
