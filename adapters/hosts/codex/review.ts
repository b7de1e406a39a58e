// What Codex's built-in review answers.

import type { Dialect, VerdictWord } from "../../../lib/model";
import { plainWords } from "../../../lib/text/verdict-words";
import { countOf, isPresent, nameOf, objectOf, textOf } from "../../../lib/util";

const VERDICTS = new Map<string, VerdictWord>([
  ["patch is correct", "PASS"],
  ["patch is incorrect", "FIX"],
]);
/** Priorities run from 0, the worst, to 3. */
const LEAST_BLOCKING = 1;

function priorityOf(finding: unknown): number | undefined {
  const { priority, title } = objectOf(finding);
  return countOf(priority) ?? countOf(/^\[P(\d)\]/.exec(textOf(title) ?? "")?.[1]);
}

export const review: Dialect["review"] = {
  key: "overall_correctness",
  read({ overall_correctness: said, findings }) {
    const verdict = VERDICTS.get(plainWords(nameOf(said) ?? "").replace(/\.$/, ""));
    if (!verdict) return {};
    const priorities = Array.isArray(findings) ? findings.map(priorityOf) : undefined;
    const blocking = priorities?.every(isPresent)
      ? priorities.filter((one) => one <= LEAST_BLOCKING).length
      : undefined;
    return { verdict, foundIn: "json", blocking };
  },
};
