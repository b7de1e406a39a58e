import type { VerdictWord, Vocabulary } from "../model";
import { getOrCreate } from "../util";

/**
 * Where words stand. `opening`: at the start of any text. `alone`: on a line with nothing else. `labelled`: after a
 * label such as `Result`. `verdict`: after a label that says that a verdict follows.
 */
type Place = "opening" | "alone" | "labelled" | "verdict";
type Phrases = Partial<Record<VerdictWord, string>>;

const ANYWHERE: Phrases = {
  PASS: "approve, approved, lgtm, pass, accept, go, ship it, merge, yes",
  FIX:
    "request changes, changes requested, changes required, needs fixes, needs revision, needs attention, revise, " +
    "fail, failed, block, reject, hold, fix, with fixes, issues found, not approved, no go, no",
  ESCALATE: "escalate, decision needed",
};

/** At the start of a text these may count tests, as in `Passed: 12`. */
const ALONE_OR_LABELLED: Phrases = {
  PASS:
    "passed, accepted, ready to merge, looks good to me, aprobado, aprovado, approuvé, approvato, genehmigt, " +
    "freigegeben, bestanden, goedgekeurd, accepté, validé, одобрено, принято, 通过, 通過, 批准, 承認, 承認します, 合格, " +
    "승인, 통과, 합격",
  FIX:
    "rejected, fix first, fix needed, fix required, fixes needed, fixes required, needs fix, needs changes, needs work, " +
    "needs rework, changes needed, requires changes, request change, requesting changes, revision needed, " +
    "revision required, do not merge, not ready to merge, rechazado, reprovado, rejeitado, rejeté, refusé, respinto, " +
    "abgelehnt, отклонено, 不通过, 未通过, 不通過, 需要修改, 驳回, 不合格, 要修正, 却下, 差し戻し, 반려, 수정 필요, " +
    "not passed, not accepted, do not approve, cannot approve, does not pass, needs improvement, no aprobado, " +
    "cambios solicitados, nicht bestanden, änderungen erforderlich, afgekeurd, отклонить, 拒绝, 不承認, 修正が必要です, 불합격",
  ESCALATE: "escalated, needs decision",
};

/** Anywhere else these head a list, or say how the agent's own work went. */
const AS_VERDICT: Phrases = {
  PASS: "passes, passing, ready, ok, ship, looks good, no issues, no issues found, no blockers, no blocking issues",
  FIX: "changes, fails, failing, failure, blocked, blocking, denied, declined, rework, not ready",
};

const BUILT_IN: [Phrases, Place[]][] = [
  [ANYWHERE, ["opening", "alone", "labelled", "verdict"]],
  [ALONE_OR_LABELLED, ["alone", "labelled", "verdict"]],
  [AS_VERDICT, ["verdict"]],
];

type Phrase = readonly [words: string, verdict: VerdictWord];

const phraseLists = new WeakMap<Vocabulary, Map<Place, Phrase[]>>();

/** Lower case, with no markup or emoji, no full-width forms, and `_` or `-` between letters as a space. */
export const plainWords = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})[_-](?=\p{L})/gu, " ")
    .replace(/[*_`~"“”「」]|\p{Extended_Pictographic}|[✓✗✘]|\uFE0F|\u200D|<\/?\w{1,8}>/gu, "")
    .replace(/^[\s#>+•|[(【-]*(?:\d{1,2}[.)] )?/, "")
    .replace(/\s+/g, " ")
    .trim();

/** The longest first, and of equal ones the user's own. */
function listPhrases({ verdictWords }: Vocabulary, place: Place): Phrase[] {
  const own = Object.entries(verdictWords).map(([phrase, verdict]): Phrase => [plainWords(phrase), verdict]);
  const builtIn = BUILT_IN.filter(([, places]) => places.includes(place)).flatMap(([phrases]) =>
    (["PASS", "FIX", "ESCALATE"] as const).flatMap(
      (verdict) => phrases[verdict]?.split(", ").map((phrase): Phrase => [phrase, verdict]) ?? [],
    ),
  );
  return [...own, ...builtIn].sort(([a], [b]) => b.length - a.length);
}

function openingPhrase(words: string, phrases: Phrase[]) {
  for (const [phrase, verdict] of phrases) {
    if (!words.startsWith(phrase)) continue;
    const rest = words.slice(phrase.length);
    // `merge.ts` and `go/src` are names, and `merge?` is a question.
    if (/^(?:$| with\b| ?[^\p{L}\p{N} ?])/u.test(rest) && !/^[.'’/]\p{L}/u.test(rest)) return { verdict, rest };
  }
  return undefined;
}

const CONDITION = /^[ ,;(—–-]*(?:but )?(?:only (?:if|after|once)|provided|pending|with (?:required|mandatory))\b/;

/** The verdict that opens these plain words. A list of choices is none, and nor is a pass on a condition. */
export function parseVerdict(words: string, vocabulary: Vocabulary, place: Place = "opening"): VerdictWord | undefined {
  const byPlace = getOrCreate(phraseLists, vocabulary, () => new Map());
  const phrases = getOrCreate(byPlace, place, () => listPhrases(vocabulary, place));
  const found = openingPhrase(words, phrases);
  if (!found || (place === "alone" && /[\p{L}\p{N}:]/u.test(found.rest))) return undefined;
  if (found.verdict === "PASS" && CONDITION.test(found.rest)) return undefined;
  const choice = /^ ?(?:[|/]|, or|,) ?(.*)/.exec(found.rest)?.[1];
  const other = choice && openingPhrase(choice.replace(/ or /, ", "), phrases);
  const isChoice = other && other.verdict !== found.verdict && !choice.startsWith("with");
  return isChoice ? undefined : found.verdict;
}
