import type { Output } from "../../../lib/model/reader";
import { isSameProducer, type Producer, UNFINISHED, type UsageKind, WEAK_ID } from "../../../lib/model/usage/response";
import type { Tokens } from "../../../lib/model/usage/tokens";
import { hashOf } from "../../../lib/util/hash";
import { listOf, nameOf, objectOf, textOf } from "../../../lib/util/loose";
import { type ClaudeLine, type ClaudeUsage, tokensIn } from "./line";

const SYNTHETIC = "<synthetic>";

export const isNotice = (line: ClaudeLine): boolean => line.message?.model === SYNTHETIC;

let lastProducer: Producer | undefined;

/** Like responses share one producer. Each of its own would keep in memory the block of the file that its texts are cut from. */
export function producerOf(
  actor: string,
  kind: UsageKind,
  model: unknown,
  effort: unknown,
  usage: ClaudeUsage,
): Producer {
  const producer = {
    actor,
    kind,
    model: nameOf(model) ?? null,
    effort: nameOf(effort) ?? null,
    fast: usage.speed === "fast" || undefined,
    usOnly: usage.inference_geo === "us" || undefined,
  };
  if (!lastProducer || !isSameProducer(lastProducer, producer)) lastProducer = producer;
  return lastProducer;
}

/** Tokens that the top level of `usage` leaves out: advisor calls, and attempts that a fallback model replaced. */
function extrasIn(iterations: unknown) {
  const entries = listOf(iterations).map(objectOf);
  const fallback = entries.findLastIndex((entry) => entry.type === "fallback_message");
  return entries.flatMap((entry, index) => {
    const isReplaced = entry.type === "message" && index < fallback;
    const kind = entry.type === "advisor_message" ? ("advisor" as const) : isReplaced && ("replaced" as const);
    return kind ? [{ kind, index, model: entry.model, tokens: tokensIn(entry) }] : [];
  });
}

/** Some gateways send no request id and repeat one message id, so there the input counts are part of the key. */
function keyOf(line: ClaudeLine, tokens: Tokens, hasRequestId: boolean): number {
  const id = textOf(line.message?.id) ?? textOf(line.requestId) ?? "";
  return hashOf(
    hasRequestId ? id : `${id} ${tokens.input} ${tokens.cacheRead} ${tokens.cacheWrite5m + tokens.cacheWrite1h}`,
  );
}

/** Puts the usage of an assistant line. `whole` gives the line with all its fields. */
export function putResponse(
  output: Output,
  line: ClaudeLine,
  whole: () => ClaudeLine,
  { actor, at, flags: given }: { actor: string; at: number; flags: number },
): { key: number; isNew: boolean } | undefined {
  const { message } = line;
  const usage = message?.usage;
  if (typeof usage !== "object" || usage === null || isNotice(line)) return undefined;
  const tokens = tokensIn(usage);
  const hasRequestId = Boolean(line.requestId);
  const key = keyOf(line, tokens, hasRequestId);
  const flags = given | (hasRequestId ? 0 : WEAK_ID) | (message?.stop_reason ? 0 : UNFINISHED);
  const producer = producerOf(actor, "response", message?.model, line.effort, usage);
  const isNew = output.response({ key, producer, at, end: at, tokens, requests: 1, flags });
  if (listOf(usage.iterations).some((entry) => objectOf(entry).type !== "message")) {
    for (const extra of extrasIn(whole().message?.usage?.iterations)) {
      const isAdvisor = extra.kind === "advisor";
      output.response({
        key: hashOf(`${key} ${extra.index}`),
        producer: producerOf(
          actor,
          extra.kind,
          extra.model ?? message?.model,
          isAdvisor ? null : line.effort,
          isAdvisor ? {} : usage,
        ),
        at,
        end: at,
        tokens: extra.tokens,
        requests: 0,
        flags: flags & ~UNFINISHED,
      });
    }
  }
  return { key, isNew };
}
