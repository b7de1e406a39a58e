import type { Report, VerdictWord, Vocabulary } from "../model";
import { findFirst } from "../util";
import { fieldIn, fieldPattern, headIn, itemIn, markedInBranch } from "./fields";
import { parsePullRequest } from "./mentions";
import { findResult, parseResult } from "./result";
import { parseVerdict, plainWords } from "./verdict-words";

const LONGEST_LINE = 400;
const MAY_BE_LABELLED =
  /^\P{L}{0,24}(?:<\w+>)?(?:(?:final|overall|review) )?(?:verdict|decision|status|result|recomm|ready)/iu;
const LABELLED =
  /^(?:(?:final|overall|review) )?(verdict|decision|status|result|recommendation|ready to merge)(?:$|\?:? ?| ?[:=|—–-] ?)(.*)/;
const PR = fieldPattern("PR");
const CONFIDENCE = fieldPattern("Confidence");
const GATE_FIELD = fieldPattern("Gate|Head|Verdict file");
const VERDICT_FILE = fieldPattern("Verdict file");

type Found = Pick<Report, "verdict" | "foundIn" | "dialect">;

/** The item and head in the path of a file that a gate writes its verdict to. Undefined for any other path. */
export const readVerdictPath = (path: string, { dialects }: Vocabulary): string[] | undefined =>
  findFirst(dialects, ({ verdictFile }) => verdictFile?.exec(path))?.slice(1);

function labelledVerdict(text: string, lines: string[], vocabulary: Vocabulary): Found | undefined {
  const found: { label: string; verdict: VerdictWord }[] = [];
  for (const [index, line] of lines.entries()) {
    const [, label, value] = (MAY_BE_LABELLED.test(line) && LABELLED.exec(plainWords(line))) || [];
    const verdict = label && parseVerdict(plainWords(value || (lines[index + 1] ?? "")), vocabulary);
    if (label && verdict) found.push({ label, verdict });
  }
  const verdictLine = found.findLast(({ label }) => label === "verdict");
  // A gate that reports in fields may also print the result of the tests that it ran.
  const last = verdictLine && GATE_FIELD.test(text) ? verdictLine : found.at(-1);
  return last && { verdict: last.verdict, foundIn: verdictLine ? "verdict-line" : "labelled-line" };
}

function verdictInProse(text: string, vocabulary: Vocabulary): Found | undefined {
  const lines = text
    .split("\n")
    .map((line) => line.trim().slice(0, LONGEST_LINE))
    .filter(Boolean);
  const labelled = labelledVerdict(text, lines, vocabulary);
  if (labelled) return labelled;
  const first = parseVerdict(plainWords(lines[0] ?? ""), vocabulary);
  if (first) return { verdict: first, foundIn: "first-line" };
  const last = parseVerdict(plainWords(lines.at(-1) ?? ""), vocabulary, { alone: true });
  if (last) return { verdict: last, foundIn: "last-line" };
  return findFirst(vocabulary.dialects, (dialect) => dialect.findVerdict?.(lines));
}

function namedItem(text: string, vocabulary: Vocabulary): Pick<Report, "item" | "marker" | "head"> {
  const [fileItem, fileHead] = readVerdictPath(fieldIn(text, VERDICT_FILE) ?? "", vocabulary) ?? [];
  const item = itemIn(text) ?? fileItem;
  const marked = item ? undefined : markedInBranch(text, vocabulary);
  return { item: item ?? marked?.item, marker: marked?.marker, head: headIn(text) ?? fileHead };
}

/** What a run's final report says. Unclear words are no verdict. */
export function parseReport(text: string, vocabulary: Vocabulary): Report {
  const named = namedItem(text, vocabulary);
  const result = findResult(text);
  const data = result && parseResult(result, vocabulary);
  if (data && (data.verdict || result.schema_version)) return { ...named, ...data, head: data.head ?? named.head };
  const found = verdictInProse(text, vocabulary);
  if (!found) return named;
  return {
    ...named,
    ...found,
    blocking: text.match(/\bblocks: yes\b/gi)?.length,
    pr: parsePullRequest(fieldIn(text, PR) ?? ""),
    confidence: /^(?:low|medium|high)\b/.exec(fieldIn(text, CONFIDENCE)?.toLowerCase() ?? "")?.[0],
  };
}

/** Fields of the later one win. */
export function mergeReports(earlier: Report | undefined, later: Report | undefined): Report | undefined {
  if (!earlier || !later) return earlier ?? later;
  return { ...earlier, ...Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined)) };
}
