// Fields that several hosts write in the same way.
import type { Sighting } from "../../lib/model/facts";
import type { Tokens } from "../../lib/model/usage/tokens";
import type { Vocabulary } from "../../lib/model/vocabulary";
import { parseBrief } from "../../lib/text/brief";
import { countOf, type LooseObject, labelOf, listOf, nameOf, objectOf, textOf } from "../../lib/util/loose";

/** The text of a message or a tool result: a string, or blocks. */
export function textIn(content: unknown): string {
  return (
    textOf(content) ??
    listOf(content)
      .flatMap((block) => textOf(objectOf(block).text) ?? [])
      .join("\n")
  );
}

export function askedIn(record: LooseObject): Sighting["asked"] {
  const [model, effort] = [nameOf(record.model), nameOf(record.effort)];
  return model || effort ? { model, effort } : undefined;
}

/** What a parent asked for, from the input of its call. */
export function callIn(input: LooseObject, vocabulary: Vocabulary): Sighting {
  const prompt = textOf(input.prompt);
  return {
    kind: "sighting",
    via: "call",
    type: nameOf(input.subagent_type),
    description: labelOf(input.description),
    asked: askedIn(input),
    brief: prompt ? parseBrief(prompt, vocabulary) : undefined,
  };
}

/** For a host whose input count includes what was read from the cache and what was written to it. */
export function tokensWithCacheInInput(
  counts: Record<"input" | "output" | "cacheRead" | "cacheWrite", unknown>,
): Tokens {
  const cacheRead = countOf(counts.cacheRead) ?? 0;
  const cacheWrite5m = countOf(counts.cacheWrite) ?? 0;
  return {
    input: Math.max(0, (countOf(counts.input) ?? 0) - cacheRead - cacheWrite5m),
    output: countOf(counts.output) ?? 0,
    cacheRead,
    cacheWrite5m,
    cacheWrite1h: 0,
  };
}
