// A final report that is data: JSON in its text, or an agent's structured output.

import type { Report, VerdictWord, Vocabulary } from "../model";
import { countOf, findFirst, isObject, type LooseObject, nameOf, objectOf, parsedOrUndefined, textOf } from "../util";
import { hashIn } from "./fields";
import { endsInAttribution } from "./quotes";
import { parseVerdict, plainWords } from "./verdict-words";

const DATA_WORDS = new Map<string, VerdictWord>([
  ["converged", "PASS"],
  ["fix needed", "FIX"],
  ["blocked", "ESCALATE"],
]);

/** Undefined where the findings are not graded in words that we know. */
export function countBlocking(findings: unknown): number | undefined {
  if (!Array.isArray(findings)) return undefined;
  const severities = findings.map((finding) => textOf(objectOf(finding).severity)?.toLowerCase() ?? "");
  if (!severities.every((word) => /^(?:critical|major|minor|recommendation|p\d)$/.test(word))) return undefined;
  return severities.filter((word) => /^(?:critical|major|p0|p1)$/.test(word)).length;
}

export function parseResult(result: LooseObject, vocabulary: Vocabulary): Report {
  const inDialect = findFirst(vocabulary.dialects, ({ review }) =>
    review && review.key in result ? review.read(result) : undefined,
  );
  if (inDialect) return inDialect;
  const branch = nameOf(result.checkedBranch ?? result.branch);
  const words = plainWords(nameOf(result.verdict) ?? "");
  const judgesCode = !vocabulary.dialects.some((dialect) => dialect.judgesNoCode?.(result));
  const verdict = judgesCode ? (DATA_WORDS.get(words) ?? parseVerdict(words, vocabulary, "verdict")) : undefined;
  if (!verdict) return { branch };
  const [p0, p1] = [countOf(result.newP0), countOf(result.newP1)];
  const counted = p0 === undefined && p1 === undefined ? undefined : (p0 ?? 0) + (p1 ?? 0);
  const blocking = counted ?? countBlocking(result.gaps ?? result.findings);
  return { verdict, foundIn: "json", blocking, branch, head: hashIn(nameOf(result.checkedSHA)) };
}

const QUOTATION = /^ *>.*$/gm;

/** The last JSON object in a report that holds a verdict: fenced, or the text's outermost braces. */
export function findResult(text: string, { dialects }: Vocabulary): LooseObject | undefined {
  const keys = ["verdict", ...dialects.flatMap(({ review }) => review?.key ?? [])];
  if (!keys.some((key) => text.includes(`"${key}"`))) return undefined;
  const own = text.replace(QUOTATION, "");
  const parts = own.split("```").map((part, index, all) => (endsInAttribution(all[index - 1] ?? "") ? "" : part));
  // What the whole text says beats any example in one of its strings.
  return [...parts, own.trimStart().startsWith("{") ? own : parts.join("```")]
    .map((part) => parsedOrUndefined(part.slice(part.indexOf("{"), part.lastIndexOf("}") + 1)))
    .filter(isObject)
    .findLast((result) => keys.some((key) => key in result));
}
