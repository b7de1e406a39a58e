import type { VerdictWord, Vocabulary } from "../model";

const PHRASES: Record<VerdictWord, string> = {
  PASS: "approve, approved, lgtm, pass, accept, go, ship it, merge, yes",
  FIX:
    "request changes, changes requested, changes required, needs fixes, needs revision, needs attention, revise, " +
    "fail, failed, block, reject, hold, fix, with fixes, issues found, not approved, no go, no",
  ESCALATE: "escalate, decision needed",
};

const BUILT_IN = (["PASS", "FIX", "ESCALATE"] as const).flatMap((verdict) =>
  PHRASES[verdict].split(", ").map((phrase) => [phrase, verdict] as const),
);

const longestFirst = new WeakMap<Vocabulary, (readonly [string, VerdictWord])[]>();

/** Lower case, with no markup or emoji, and `_` or `-` between letters as a space. */
export const plainWords = (text: string): string =>
  text
    .toLowerCase()
    .replace(/(?<=\p{L})[_-](?=\p{L})/gu, " ")
    .replace(/[*_`~"“”]|\p{Extended_Pictographic}|[✓✗✘]|\uFE0F|\u200D|<\/?\w{1,8}>/gu, "")
    .replace(/^[\s#>+•|[(-]*(?:\d{1,2}[.)] )?/, "")
    .replace(/\s+/g, " ")
    .trim();

function openingPhrase(words: string, vocabulary: Vocabulary) {
  let phrases = longestFirst.get(vocabulary);
  if (!phrases) {
    const own = Object.entries(vocabulary.verdictWords).map(([phrase, word]) => [plainWords(phrase), word] as const);
    phrases = [...own, ...BUILT_IN].sort(([a], [b]) => b.length - a.length);
    longestFirst.set(vocabulary, phrases);
  }
  for (const [phrase, verdict] of phrases) {
    if (!words.startsWith(phrase)) continue;
    const rest = words.slice(phrase.length);
    // `merge.ts` and `go/src` are names, and `merge?` is a question.
    if (/^(?:$| with\b| ?[^\p{L}\p{N} ?])/u.test(rest) && !/^[.'’/]\p{L}/u.test(rest)) return { verdict, rest };
  }
  return undefined;
}

/** The verdict that opens these plain words. A list of choices is none. `alone`: nothing may follow it. */
export function parseVerdict(words: string, vocabulary: Vocabulary, { alone = false } = {}): VerdictWord | undefined {
  const found = openingPhrase(words, vocabulary);
  if (!found || (alone && /[\p{L}\p{N}]/u.test(found.rest))) return undefined;
  const choice = /^ ?(?:[|/]|, or|,) ?(.*)/.exec(found.rest)?.[1];
  const other = choice && openingPhrase(choice.replace(/ or /, ", "), vocabulary);
  const isChoice = other && other.verdict !== found.verdict && !choice.startsWith("with");
  return isChoice ? undefined : found.verdict;
}
