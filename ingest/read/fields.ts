// Fields that several hosts write in the same way.

import type { Brief, Report, Sighting, Tokens, Vocabulary } from "../../lib/model";
import { markedItem, parseBrief } from "../../lib/text/brief";
import { newLines } from "../../lib/text/line-sample";
import { parseReport } from "../../lib/text/report";
import { countOf, type LooseObject, labelOf, listOf, nameOf, objectOf, textOf } from "../../lib/util";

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
export function readCall(input: LooseObject, vocabulary: Vocabulary): Sighting {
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

/** What a field that holds a final report says. Undefined where it names nothing. */
export function readReport(field: unknown, vocabulary: Vocabulary): Report | undefined {
  const report = parseReport(textOf(field) ?? "", vocabulary);
  return Object.values(report).some(Boolean) ? report : undefined;
}

/** What a person types to a session links it only where it says so outright. */
export function readBrief(prompt: string, vocabulary: Vocabulary, isSession = false): Brief | undefined {
  if (!isSession) return parseBrief(prompt, vocabulary);
  if (!vocabulary.itemPattern && !markedItem(prompt, vocabulary).item) return undefined;
  const { item, marker, tier } = parseBrief(prompt, vocabulary);
  return item ? { item, marker, tier } : undefined;
}

/** The lines that an edit tool's input writes, under the keys that most hosts use. */
export function writtenLines(input: LooseObject): string[] {
  if (Array.isArray(input.edits))
    return input.edits.flatMap((edit) => writtenLines({ ...objectOf(edit), edits: null }));
  return newLines(textOf(input.new_string ?? input.content ?? input.contents) ?? "", textOf(input.old_string));
}
