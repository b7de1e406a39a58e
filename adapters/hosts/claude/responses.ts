import {
  isSameProducer,
  type Output,
  type Producer,
  type Tokens,
  UNFINISHED,
  type UsageKind,
  WEAK_ID,
} from "../../../lib/model";
import { countOf, hashOf, isObject, type LooseObject, listOf, nameOf, objectOf, textOf } from "../../../lib/util";

const SYNTHETIC = "<synthetic>";

export const isNotice = (line: LooseObject): boolean => objectOf(line.message).model === SYNTHETIC;

export function tokensIn(usage: LooseObject): Tokens {
  const byLifetime = objectOf(usage.cache_creation);
  const cacheWrite1h = countOf(byLifetime.ephemeral_1h_input_tokens) ?? 0;
  const split = cacheWrite1h + (countOf(byLifetime.ephemeral_5m_input_tokens) ?? 0);
  const written = countOf(usage.cache_creation_input_tokens) ?? split;
  return {
    input: countOf(usage.input_tokens) ?? 0,
    output: countOf(usage.output_tokens) ?? 0,
    cacheRead: countOf(usage.cache_read_input_tokens) ?? 0,
    cacheWrite5m: Math.max(0, written - cacheWrite1h),
    cacheWrite1h,
  };
}

let lastProducer: Producer | undefined;

/** Like responses share one producer, which saves memory and makes them quick to compare. */
export function producerOf(
  actor: string,
  kind: UsageKind,
  model: unknown,
  effort: unknown,
  usage: LooseObject,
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
function keyOf(line: LooseObject, tokens: Tokens, hasRequestId: boolean): number {
  const id = textOf(objectOf(line.message).id) ?? textOf(line.requestId) ?? "";
  return hashOf(
    hasRequestId ? id : `${id} ${tokens.input} ${tokens.cacheRead} ${tokens.cacheWrite5m + tokens.cacheWrite1h}`,
  );
}

/** Puts the usage of an assistant line. */
export function putResponse(
  output: Output,
  line: LooseObject,
  { actor, at, flags: given }: { actor: string; at: number; flags: number },
): { key: number; isNew: boolean } | undefined {
  const message = objectOf(line.message);
  const { usage } = message;
  if (!isObject(usage) || isNotice(line)) return undefined;
  const tokens = tokensIn(usage);
  const hasRequestId = Boolean(line.requestId);
  const key = keyOf(line, tokens, hasRequestId);
  const flags = given | (hasRequestId ? 0 : WEAK_ID) | (message.stop_reason ? 0 : UNFINISHED);
  const producer = producerOf(actor, "response", message.model, line.effort, usage);
  const isNew = output.response({ key, producer, at, end: at, tokens, requests: 1, flags });
  if (listOf(usage.iterations).some((entry) => objectOf(entry).type !== "message")) {
    for (const extra of extrasIn(usage.iterations)) {
      const isAdvisor = extra.kind === "advisor";
      output.response({
        key: hashOf(`${key} ${extra.index}`),
        producer: producerOf(
          actor,
          extra.kind,
          extra.model ?? message.model,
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
