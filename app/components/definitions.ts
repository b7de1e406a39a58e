// What each term means, and why it may be unmeasured. docs/definitions.md has the full wording.
const PER_ITEM = "All that was spent on finished items, abandoned work included, over the completed ones.";
const NONE_COMPLETED = "Unmeasured: no completed item has this measure.";
const NONE_REVIEWED = "Unmeasured: no item was reviewed, or this seat neither builds nor gates.";

export const DEFINITIONS = {
  launches: "Subagents and sessions at work in the period. A resumed agent is one launch.",
  items: "Units of work. For each seat, an item belongs to the setting of that seat's first launch on it.",
  merged: "Items that git shows on the default branch, or that the ledger says were merged.",
  fixRounds: "A fix round is one head of an item that drew at least one FIX before the merge.",
  fixRoundsPerItem: "Heads that drew a FIX, as a mean over finished, reviewed items. For a gate, the rounds it called.",
  blockingFindings: "Blocking findings that a builder received, or that a gate filed.",
  escapes: "Merged items with a confirmed defect. Detection is partial, so 0 means that none was found.",
  tokens: "Uncached input, output, cache reads and cache writes.",
  cost: "List price on the day of each response. Models with no known price are left out.",
  ledgerTokens: "The ledger's own count, which leaves out the cache. It is never added to tokens.",
  tokensPerCompletedItem: PER_ITEM,
  costPerCompletedItem: `${PER_ITEM} At list price.`,
  ledgerTokensPerCompletedItem: `${PER_ITEM} By the ledger's count, which leaves out the cache.`,
};

export const WHY_UNMEASURED: Partial<Record<keyof typeof DEFINITIONS | "lines", string>> = {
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
  lines: "Unmeasured: git does not show the merge.",
};
