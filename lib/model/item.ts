// An item, stage by stage: each type adds to the one before.
import type {
  CommitFact,
  Decision,
  EscapeKind,
  ItemFact,
  ItemStatus,
  PullRequest,
  Report,
  Ruling,
  VerdictFact,
  VerdictWord,
} from "./facts";
import type { Part } from "./launch";
import type { Project } from "./project";

export interface Verdict {
  readonly verdict: VerdictWord;
  readonly seat: string | null;
  /** Null where no known launch gave it. */
  readonly launch: Part | null;
  readonly at: number | null;
  readonly order: number;
  readonly head: string | null;
  readonly pr: PullRequest | null;
  readonly blocking: number | null;
  readonly confidence: string | null;
  readonly foundIn: VerdictFact["via"] | NonNullable<Report["foundIn"]>;
  /** Its place in a repair loop, where each is one head. */
  readonly iteration?: number;
}

/** Work that was sent back once: by gates on one head, by a person's or a bot's review, or by its owner. */
export interface Round {
  readonly kind: "gate" | "review" | "owner";
  readonly at: number | null;
  /** What shows it. */
  readonly evidence: "verdict" | "review-commit" | "fetched-comments" | "pasted-findings" | "amend" | "own-fix";
  /** The commit that answered it, where git shows that. */
  readonly commit?: CommitFact;
  readonly head: string | null;
  readonly verdicts: readonly Verdict[];
}

export interface Merge {
  /** Git's time, else the ledger's late bound. */
  readonly at: number | null;
  readonly foundBy:
    | "pull-request"
    | "branch"
    | "commit"
    | "lines"
    | "trailer"
    | "head"
    | "hash"
    | "subject"
    | "ledger"
    | "correction";
  /** The commit that brought it onto the default branch. Null where git does not show the merge. */
  readonly commit: CommitFact | null;
  /** All commits that are its work. */
  readonly commits: readonly CommitFact[];
  readonly linesAdded: number | null;
}

export interface Escape {
  /** Natural, short and unique within the item. */
  readonly id: string;
  readonly kind: EscapeKind;
  readonly status: "confirmed" | "suspected" | "dismissed";
  readonly at: number | null;
  /** The evidence, in one sentence. */
  readonly summary: string;
  readonly commit?: CommitFact;
  /** The fix task or follow-up. */
  readonly laterItemId?: string;
  readonly verdict?: Verdict;
  /** How many of the code lines that the fix changed were this item's, and where (`path:12-14`). */
  readonly sharedLines?: { own: number; total: number; places: string[] };
  /** The parts that wrote those lines, where their edits show it. */
  readonly writers?: readonly Part[];
  /** The ruling in force. */
  readonly ruling?: Ruling;
}

export interface MadeCommit {
  readonly commit: CommitFact;
  readonly by: "commit" | "lines";
}

export interface DirectWork {
  readonly sessionId: string | null;
  /** Those of its own turn, oldest first. */
  readonly commits: readonly CommitFact[];
  /** Later turns in which its owner mended it. */
  readonly rounds: readonly Round[];
}

/** An item with its parts, as its own records and the steward describe it. */
export interface LinkedItem {
  readonly id: string;
  readonly project: Project;
  readonly title: string | null;
  readonly tier: string | null;
  /** `owner/name`, where the project has several repositories. */
  readonly repo: string | null;
  /** Its ledger events and plan entries, oldest first. */
  readonly facts: readonly ItemFact[];
  readonly addedAt: number | null;
  /** The merge that its ledger states, whether or not git shows it. */
  readonly statedMerge: Merge | null;
  readonly branches: readonly string[];
  readonly prs: readonly PullRequest[];
  /** In order. */
  readonly parts: readonly Part[];
  /** The commits of the default branch that its agents were seen to make, or whose lines they wrote. */
  readonly made: readonly MadeCommit[];
  /** Set where one turn committed it straight to the default branch. */
  readonly direct: DirectWork | null;
  /** The steward's decisions on it, oldest first. */
  readonly decisions: readonly Decision[];
}

export interface ReviewedItem extends LinkedItem {
  /** Oldest first. */
  readonly verdicts: readonly Verdict[];
}

/** An item after git has been asked. */
export interface SettledItem extends ReviewedItem {
  readonly status: ItemStatus;
  readonly merge: Merge | null;
  /** The time at which it counts: when it finished or, while open, its last activity. */
  readonly at: number | null;
  readonly rounds: readonly Round[];
  /** Null where it is unmeasured. Rounds of reviews by people and bots are a lower bound. */
  readonly fixRounds: number | null;
}

/** A later fix that changed some of an item's lines, but fewer than half of its own were the item's. No escape. */
export interface RelatedFix {
  readonly commit: CommitFact;
  readonly own: number;
  readonly total: number;
}

export interface Item extends SettledItem {
  readonly escapes: readonly Escape[];
  readonly related: readonly RelatedFix[];
  /** Why the escapes of this merged item could not be checked. Null where they could. */
  readonly unchecked: string | null;
  /** Its merge was not found, and a revert that no item owns may be of its work: both, in words. */
  readonly heldUp?: string;
}

/** A direct item's id says nothing to a reader, so it goes by its title. */
export const nameOfItem = ({ id, title, direct }: LinkedItem): string => (direct && title) || id;

/** For a sentence, from which the id may have to be typed. */
export const citeItem = (item: LinkedItem): string =>
  nameOfItem(item) === item.id ? item.id : `"${nameOfItem(item)}" (${item.id})`;
