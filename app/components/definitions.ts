// What each term means, and why it may be unmeasured. docs/definitions.md has the full wording.
import { ROUNDS_ARE_LOWER_BOUND } from "../../lib/reports/outcomes/outcomes";

const PER_ITEM = "All that was spent on finished items, abandoned work included, over the completed ones.";
const NONE_COMPLETED = "Unmeasured: no completed item has this measure.";
const NONE_REVIEWED = "Unmeasured: no item was reviewed, or this seat neither builds nor gates.";

export const DEFINITIONS = {
  launches: "Subagents and sessions at work in the period. A resumed agent is one launch.",
  items: "Units of work. For each seat, an item belongs to the setting of that seat's first part on it.",
  merged: "Items that git shows on the default branch, or that the ledger says were merged.",
  fixRounds: `Times that the work was sent back: by a gate's FIX, a review by a person or a bot, or its owner. ${ROUNDS_ARE_LOWER_BOUND}`,
  fixRoundsPerItem: `A mean over the finished items whose rounds are measured. For a gate, the rounds it called. ${ROUNDS_ARE_LOWER_BOUND}`,
  blockingFindings: "Blocking findings that a builder received, or that a gate filed.",
  escapes: "Merged items with a confirmed defect. Detection is partial, so 0 means that none was found.",
  tokens: "Uncached input, output, cache reads and cache writes.",
  cost: "List price on the day of each response. Models with no known price are left out.",
  ledgerTokens: "The ledger's own count, which leaves out the cache. It is never added to tokens.",
  tokensPerCompletedItem: PER_ITEM,
  costPerCompletedItem: `${PER_ITEM} At list price.`,
  ledgerTokensPerCompletedItem: `${PER_ITEM} By the ledger's count, which leaves out the cache.`,
};

export const WHY_UNMEASURED: Partial<Record<keyof typeof DEFINITIONS | "lines" | "rounds", string>> = {
  fixRounds: NONE_REVIEWED,
  fixRoundsPerItem: NONE_REVIEWED.replace("no item", "no finished item"),
  blockingFindings: "Unmeasured: no item was reviewed, or a FIX gave no count.",
  escapes: "Unmeasured: nothing is merged, or the repository's history was not read.",
  tokens: "Unmeasured: no transcript was found.",
  cost: "Unmeasured: no transcript was found, or the model has no known price.",
  ledgerTokens: "Unmeasured: the ledger holds no count.",
  tokensPerCompletedItem: NONE_COMPLETED,
  costPerCompletedItem: NONE_COMPLETED,
  ledgerTokensPerCompletedItem: NONE_COMPLETED,
  rounds: "Unmeasured: a gate's verdict is missing, or its builder's transcript and commits were not both read.",
  lines: "Unmeasured: git does not show the merge.",
};
