// The verdict in a report's own prose.

import type { Report, VerdictWord, Vocabulary } from "../model";
import { findFirst } from "../util";
import { fieldPattern } from "./fields";
import { ownLines } from "./quotes";
import { parseVerdict, plainWords } from "./verdict-words";

const LONGEST_LINE = 400;
/** These say outright that a verdict follows. */
const VERDICT_LABELS =
  "verdict|veredicto|veredito|verdetto|urteil|oordeel|werdykt|вердикт|判定|判定結果|裁定|结论|結論|审查结论|评审结论|審查結論|판정|결론";
const DECISION_LABELS =
  "decision|recommendation|ready to merge|decisión|décision|decisão|decisione|entscheidung|fazit|решение|итог|决定|決定|결정";
/** These may as well speak of a test run. */
const RESULT_LABELS =
  "status|result|resultado|résultat|risultato|ergebnis|результат|(?:审查|评审|レビュー)?(?:结果|結果)|결과";

const QUALIFIER = "(?:(?:final|overall|review|my|qa) |最终|最終|总体|総合|최종 )?";
const LABEL = `${QUALIFIER}(?:(${VERDICT_LABELS})|(${DECISION_LABELS})|${RESULT_LABELS})`;
/** Only a sieve, so it does without Unicode classes, which are slow to compile and would hold up the recorder. */
const MAY_BE_LABELLED = new RegExp(`^[^a-z]{0,48}(?:<\\w+>)?${LABEL.replace("ready to merge", "ready")}`, "i");
const LABELLED = new RegExp(`^${LABEL}(?: final)?(?: \\([^()]{1,40}\\))?(?:$|\\?:? ?| ?[:=|—–\\]】-] ?)(.*)`, "u");
const GATE_FIELD = fieldPattern("Gate|Head|Verdict file");

type Found = Pick<Report, "verdict" | "foundIn" | "dialect">;

interface Labelled {
  label: "verdict" | "decision" | "result";
  verdict: VerdictWord | undefined;
  /** Its value stands on its own line, and is no heading's. */
  hasValue: boolean;
}

function labelledLines(lines: string[], vocabulary: Vocabulary): Labelled[] {
  return lines.flatMap((line, index) => {
    const match = MAY_BE_LABELLED.test(line.normalize("NFKC")) && LABELLED.exec(plainWords(line));
    if (!match) return [];
    const [, isVerdict, isDecision, value] = match;
    const words = plainWords(value || (lines[index + 1] ?? ""));
    const verdict = parseVerdict(words, vocabulary, isVerdict ? "verdict" : "labelled");
    return { label: isVerdict ? "verdict" : isDecision ? "decision" : "result", verdict, hasValue: Boolean(value) };
  });
}

function verdictAmong(lines: string[], hasGateFields: boolean, vocabulary: Vocabulary): Found | undefined {
  const labelled = labelledLines(lines, vocabulary);
  const read = labelled.filter(({ verdict }) => verdict);
  const verdictLine = read.findLast(({ label }) => label === "verdict");
  const decided = verdictLine && hasGateFields ? verdictLine : read.findLast(({ label }) => label !== "result");
  if (decided) return { verdict: decided.verdict, foundIn: verdictLine ? "verdict-line" : "labelled-line" };

  const [first, last] = [plainWords(lines[0] ?? ""), plainWords(lines.at(-1) ?? "")];
  // A result must not stand in for a verdict that was given, whether or not that could be read.
  const isOverruled =
    labelled.some(({ label, hasValue }) => label === "verdict" && hasValue) || parseVerdict(first, vocabulary, "alone");
  const result = isOverruled ? undefined : read.at(-1)?.verdict;
  if (result) return { verdict: result, foundIn: "labelled-line" };
  const opening = parseVerdict(first, vocabulary, "alone") ?? parseVerdict(first, vocabulary);
  if (opening) return { verdict: opening, foundIn: "first-line" };
  const closing = parseVerdict(last, vocabulary, "alone");
  if (closing) return { verdict: closing, foundIn: "last-line" };
  return findFirst(vocabulary.dialects, (dialect) => dialect.findVerdict?.(lines));
}

export function verdictInProse(text: string, vocabulary: Vocabulary): Found | undefined {
  const [lines, hasGateFields] = [ownLines(text), GATE_FIELD.test(text)];
  const verdictIn = (texts: string[]) =>
    verdictAmong(
      texts.map((line) => line.slice(0, LONGEST_LINE)),
      hasGateFields,
      vocabulary,
    );
  const plain = verdictIn(lines.map((line) => (line.isSetApart ? "" : line.text)));
  const isClear = plain?.foundIn === "verdict-line" || plain?.verdict === "FIX";
  if (isClear || !lines.some(({ isSetApart }) => isSetApart)) return plain;
  return verdictIn(lines.map((line) => line.text)) ?? plain;
}
