import type { Picked } from "../../../ingest/read/json/wanted";
import type { Tokens } from "../../../lib/model/usage/tokens";
import { countOf, listOf, objectOf, textOf } from "../../../lib/util/loose";

const USAGE = {
  input_tokens: true,
  output_tokens: true,
  cache_read_input_tokens: true,
  cache_creation_input_tokens: true,
  cache_creation: { ephemeral_1h_input_tokens: true, ephemeral_5m_input_tokens: true },
  speed: "tag",
  inference_geo: "tag",
  iterations: [{ type: "tag" }],
} as const;

const BLOCK = {
  type: "tag",
  id: true,
  name: true,
  tool_use_id: true,
  input: { command: true, file_path: true },
} as const;

/** What is looked at on every line. The few lines that hold more are parsed whole. */
export const LINE = {
  type: "tag",
  subtype: true,
  id: true,
  timestamp: true,
  sessionId: true,
  agentId: true,
  gitBranch: true,
  effort: true,
  requestId: true,
  requestRef: true,
  attributionAgent: true,
  origin: { kind: true },
  data: { type: true },
  toolUseResult: { agentId: true },
  message: { id: true, model: true, stop_reason: "tag", usage: USAGE, content: [BLOCK] },
} as const;

export type ClaudeLine = Picked<typeof LINE>;
export type ClaudeUsage = Picked<typeof USAGE>;
export type Block = Picked<typeof BLOCK> | null;

export const blocksOf = (line: ClaudeLine) => listOf(line.message?.content) as readonly Block[];

/** The text of a message or a tool result: a string, or blocks. */
export function textIn(content: unknown): string {
  return (
    textOf(content) ??
    listOf(content)
      .flatMap((block) => textOf(objectOf(block).text) ?? [])
      .join("\n")
  );
}

export function tokensIn(usage: ClaudeUsage): Tokens {
  const cacheWrite1h = countOf(usage.cache_creation?.ephemeral_1h_input_tokens) ?? 0;
  const split = cacheWrite1h + (countOf(usage.cache_creation?.ephemeral_5m_input_tokens) ?? 0);
  const written = countOf(usage.cache_creation_input_tokens) ?? split;
  return {
    input: countOf(usage.input_tokens) ?? 0,
    output: countOf(usage.output_tokens) ?? 0,
    cacheRead: countOf(usage.cache_read_input_tokens) ?? 0,
    cacheWrite5m: Math.max(0, written - cacheWrite1h),
    cacheWrite1h,
  };
}
