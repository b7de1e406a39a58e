import type { Picked } from "../../../ingest/read/json/wanted";
import type { Tokens } from "../../../lib/model/usage/tokens";
import { countOf } from "../../../lib/util/loose";

const USAGE = {
  input_tokens: true,
  cached_input_tokens: true,
  cache_write_input_tokens: true,
  output_tokens: true,
} as const;

/** What is looked at on every line. The few lines that hold more are parsed whole. */
export const LINE = {
  timestamp: true,
  type: true,
  payload: {
    type: true,
    turn_id: true,
    model: true,
    effort: true,
    response_id: true,
    usage: USAGE,
    info: { total_token_usage: USAGE, last_token_usage: USAGE },
    role: true,
    name: true,
    call_id: true,
    item: { type: true, id: true, command: true },
  },
} as const;

export type CodexLine = Picked<typeof LINE>;
export type Payload = NonNullable<CodexLine["payload"]>;

/** Codex's input count includes what was read from the cache and what was written to it. */
export function tokensIn(usage: Picked<typeof USAGE>): Tokens {
  const cacheRead = countOf(usage.cached_input_tokens) ?? 0;
  const cacheWrite5m = countOf(usage.cache_write_input_tokens) ?? 0;
  return {
    input: Math.max(0, (countOf(usage.input_tokens) ?? 0) - cacheRead - cacheWrite5m),
    output: countOf(usage.output_tokens) ?? 0,
    cacheRead,
    cacheWrite5m,
    cacheWrite1h: 0,
  };
}
