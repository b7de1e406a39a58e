// "A seat class steps down only on 10 merged items on the lower setting with no escaped defect."

import type { Rule } from "../../model";
import { lowerBound } from "../../stats/binomial";

export type Status = "blocked" | "collecting" | "unmeasured" | "review" | "no-saving" | "ready";

/** What is known of one lower setting in one seat class. Each count is of items. */
interface Candidate {
  /** Merged in the window, with the seat on this setting alone. */
  counted: number;
  /** These three include items that do not count. */
  unchecked: number;
  confirmedEscapes: number;
  suspectedEscapes: number;
  breaksFloor: boolean;
  /** It has not yet done work of the size that matters most. */
  lacksSize: boolean;
  /** Dollars per completed item, against the table's setting. Null where either cost is unknown. */
  saving: number | null;
}

export function statusOf(candidate: Candidate, rule: Rule): Status {
  if (candidate.confirmedEscapes > 0 || candidate.breaksFloor) return "blocked";
  if (candidate.counted < rule.mergedItems || candidate.lacksSize) return "collecting";
  if (candidate.unchecked > 0) return "unmeasured";
  if (candidate.suspectedEscapes > 0) return "review";
  if (candidate.saving !== null && candidate.saving <= 0) return "no-saving";
  return "ready";
}

/** Four in five escapes show within this many days of the merge. */
export const SETTLED_DAYS = 14;

/** The share of merged items that may escape. The step up that rests on it is Seatwise's own rule. */
export const ERROR_BUDGET = 0.15;

export const needsStepUp = (confirmedEscapes: number, merged: number): boolean =>
  confirmedEscapes > 0 && lowerBound(confirmedEscapes, merged) > ERROR_BUDGET;
