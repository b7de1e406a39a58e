// The verdict in a report's own prose.

import type { Report, VerdictWord, Vocabulary } from "../model";
import { findFirst } from "../util";
import { fieldPattern } from "./fields";
import { ownLines } from "./quotes";
import { isRefusal } from "./refusals";
import { parseVerdict, plainWords } from "./verdict-words";

const LONGEST_LINE = 400;
/** These say outright that a verdict follows. */
const VERDICT_LABELS =
  "verdict|veredicto|veredito|verdetto|urteil|oordeel|werdykt|вердикт|判定|判定結果|評決|裁定|裁决|判决|(?:审查|评审|审核|審查)?(?:结论|結論)|판정|결론";
const DECISION_LABELS =
  "decision|recommendation|ready to merge|decisión|décision|decisão|decisione|entscheidung|fazit|parecer|avis|besluit|decyzja|karar|решение|итог|决定|決定|결정";
/** These may as well speak of a test run. */
const RESULT_LABELS =
  "status|result|outcome|assessment|conclusion|conclusión|conclusão|bewertung|resultado|résultat|risultato|ergebnis|результат|(?:审查|评审|审核|審査|レビュー)?(?:结果|結果)|결과";

const QUALIFIER = "(?:(?:final|overall|(?:code )?review|my|the|qa) |最终|最終|总体|総合|최종 )?";
const LABEL = `${QUALIFIER}(?:(${VERDICT_LABELS})|(${DECISION_LABELS})|${RESULT_LABELS})`;
/** Only a sieve, so it does without Unicode classes, which are slow to compile and would hold up the recorder. */
const MAY_BE_LABELLED = new RegExp(`^[^a-z]{0,48}(?:<\\w+>)?${LABEL.replace("ready to merge", "ready")}`, "i");
const LABELLED = new RegExp(
  `^${LABEL}(?: final)?(?: \\([^()]{1,40}\\))?(?:$|\\?:? ?|(?<=verdict) is:? | ?[:=|—–→\\]】-] ?)(.*)`,
  "u",
);
/** As in `REJECTED: the sum is off`. `Passed:` heads a list, and a number is a count. */
const END_OF_HEADLINE = /(?:[.!] |(?<!passed): |。| [—–-] )(?!\d)/;
const DATA = /"\w+": ?|^"/;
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
  const headline = parseVerdict(first.split(END_OF_HEADLINE)[0] ?? "", vocabulary, "alone");
  // A result must not stand in for a verdict that was given, whether or not that could be read.
  const isOverruled =
    labelled.some(({ label, hasValue }) => label === "verdict" && hasValue) ||
    headline === "FIX" ||
    parseVerdict(first, vocabulary, "alone");
  const result = isOverruled ? undefined : read.at(-1)?.verdict;
  if (result) return { verdict: result, foundIn: "labelled-line" };
  const opening = headline ?? parseVerdict(first, vocabulary);
  if (opening) return { verdict: opening, foundIn: "first-line" };
  const closing = parseVerdict(last, vocabulary, "alone");
  if (closing) return { verdict: closing, foundIn: "last-line" };
  return findFirst(vocabulary.dialects, (dialect) => dialect.findVerdict?.(lines));
}

export interface Prose {
  found: Found | undefined;
  /** Its own words refuse the work. Then only a plain verdict line can still pass it. */
  refuses: boolean;
}

export function readProse(text: string, vocabulary: Vocabulary): Prose {
  const [lines, hasGateFields] = [ownLines(text), GATE_FIELD.test(text)];
  const verdictIn = (texts: string[]) =>
    verdictAmong(
      texts.map((line) => line.slice(0, LONGEST_LINE)),
      hasGateFields,
      vocabulary,
    );
  const plainLines = lines.map((line) => (line.isSetApart ? "" : line.text));
  const plain = verdictIn(plainLines);
  if (plain?.foundIn === "verdict-line" || plain?.verdict === "FIX") return { found: plain, refuses: false };
  const found = (lines.some(({ isSetApart }) => isSetApart) && verdictIn(lines.map((line) => line.text))) || plain;
  // A refusal inside JSON is a finding's text, and that data has its own verdict.
  const refuses = plain?.foundIn !== "first-line" && plainLines.some((line) => isRefusal(line.split(DATA)[0] ?? ""));
  return { found: refuses && found?.verdict === "PASS" ? undefined : found, refuses };
}
