import type { Report, VerdictWord, Vocabulary } from "../model";
import { findFirst } from "../util";
import { fieldIn, fieldPattern, headIn, itemIn, markedInBranch } from "./fields";
import { parsePullRequest } from "./mentions";
import { findResult, parseResult } from "./result";
import { type Prose, readProse } from "./verdict-lines";

const PR = fieldPattern("PR");
const CONFIDENCE = fieldPattern("Confidence");

const VERDICT_FILE = fieldPattern("Verdict file");

/** The item and head in the path of a file that a gate writes its verdict to. Undefined for any other path. */
export const readVerdictPath = (path: string, { dialects }: Vocabulary): string[] | undefined =>
  findFirst(dialects, ({ verdictFile }) => verdictFile?.exec(path))?.slice(1);

function namedItem(text: string, vocabulary: Vocabulary): Pick<Report, "item" | "marker" | "head"> {
  const [fileItem, fileHead] = readVerdictPath(fieldIn(text, VERDICT_FILE) ?? "", vocabulary) ?? [];
  const item = itemIn(text) ?? fileItem;
  const marked = item ? undefined : markedInBranch(text, vocabulary);
  return { item: item ?? marked?.item, marker: marked?.marker, head: headIn(text) ?? fileHead };
}

/** Data that the report's own words contradict is something that it quotes. */
function contradicts({ found, refuses }: Prose, verdict: VerdictWord): boolean {
  if (!found) return refuses && verdict === "PASS";
  return found.verdict !== verdict && (found.foundIn === "verdict-line" || verdict === "PASS");
}

/** What a run's final report says. Unclear words are no verdict. */
export function parseReport(text: string, vocabulary: Vocabulary): Report {
  const named = namedItem(text, vocabulary);
  const result = findResult(text, vocabulary);
  const data = result && parseResult(result, vocabulary);
  if (data && result.schema_version) return { ...named, ...data, head: data.head ?? named.head };
  const prose = readProse(text, vocabulary);
  if (data?.verdict && !contradicts(prose, data.verdict)) return { ...named, ...data, head: data.head ?? named.head };
  const { found } = prose;
  if (!found) return text.trim() ? { ...named, unread: true } : named;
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
  const merged = {
    ...earlier,
    ...Object.fromEntries(Object.entries(later).filter(([, value]) => value !== undefined)),
  };
  return merged.verdict ? { ...merged, unread: undefined } : merged;
}
