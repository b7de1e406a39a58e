// What `deriveTeam` makes of the evidence. Every figure on a page, in the terminal or in an export starts here.
// Times are epoch milliseconds. Null is always "unmeasured" or "none", never zero.

import type { PriceList } from "../pricing/price-list";
import type { Config } from "./config";
import type { Root, Source } from "./evidence";
import type {
  Brief,
  CommitFact,
  Decision,
  EscapeKind,
  HistoryFact,
  Host,
  ItemFact,
  ItemStatus,
  PullRequest,
  Report,
  Ruling,
  SettingsFact,
  Sighting,
  TableFact,
  VerdictFact,
  VerdictWord,
  Work,
} from "./facts";
import type { Setting } from "./settings/setting";
import type { Usage } from "./usage/response";
import type { Tokens } from "./usage/tokens";

export type FrameworkName = "wuwei" | "harness" | "anti-hall" | "atlas" | "plain";

export interface History extends HistoryFact {
  /** In no order. */
  commits: CommitFact[];
}

export interface Project {
  /** Its origin as `owner/name`, else its folder's name and a hash of the path. Lower case. */
  id: string;
  name: string;
  /** Every id that it could have gone by, so that a ruling outlives learning its origin. */
  aliases: string[];
  origins: string[];
  /** Whose conventions its own records show. */
  frameworks: FrameworkName[];
  /** Every version seen, oldest first. `root` is the folder on this machine that holds the files. */
  tables: (TableFact & { root: string | null })[];
  settings: SettingsFact[];
  /** One for each repository. */
  histories: History[];
  itemFacts: ItemFact[];
  verdictFacts: VerdictFact[];
}

export type Role = "builder" | "gate" | "other";

export type LinkKind =
  "correction" | "ledger" | "verdict" | "brief" | "report" | "marker" | "description" | "mention" | "branch" | "parent";

export interface LaunchRun {
  at: number | null;
  end: number | null;
  /** `at`, or the place in a log that has no times. For ordering only. */
  order: number;
  endOrder: number;
  report: Report | undefined;
}

export interface PricedUsage extends Usage {
  /** Normalised. */
  model: string | null;
  cost: number | null;
}

export interface StoredSighting {
  fact: Sighting;
  source: Source;
  /** The fact's key in its source. */
  key: string;
}

export interface Launch extends Setting {
  /** Natural and unique: the session and the agent. */
  key: string;
  agentId: string;
  sessionId: string | null;
  host: Host;
  project: Project;
  /** The agent type as recorded, with any plugin prefix. */
  type: string | null;
  seat: string;
  role: Role;
  framework: FrameworkName;
  description: string | null;
  parent: Launch | null;
  rawModel: string | null;
  /** Where the model and the effort were read. A ledger's effort is only the one requested. */
  modelFrom: "transcript" | "hook" | "call" | "ledger" | null;
  effortFrom: "transcript" | "hook" | "ledger" | null;
  /** Every setting that it ran on, in order of first use. More than one makes it mixed. */
  settings: Setting[];
  mixed: boolean;
  /** From the call, else the brief, else the ledger. The model may be an alias. */
  asked: Setting;
  brief: Brief;
  /** Its `Model reason:`. */
  reason: string | null;
  at: number | null;
  end: number | null;
  /** `at`, or the place in a log that has no times. For ordering only. */
  order: number;
  runCount: number | null;
  runs: LaunchRun[];
  work: Work[];
  branch: string | null;
  workflow: Sighting["workflow"];
  usage: PricedUsage[];
  requests: number | null;
  tokens: Tokens | null;
  outputIsLowerBound: boolean;
  /** US dollars. Null where its tokens are unmeasured or any of them is unpriced. */
  cost: number | null;
  ledgerTokens: number | null;
  item: Item | null;
  linkedBy: LinkKind | null;
  /** Its item's, else its brief's. */
  tier: string | null;
  /** The records that saw it, best evidence first. */
  sightings: StoredSighting[];
}

export interface Verdict {
  verdict: VerdictWord;
  seat: string | null;
  /** Null where no known launch gave it. */
  launch: Launch | null;
  at: number | null;
  order: number;
  head: string | null;
  pr: PullRequest | null;
  blocking: number | null;
  confidence: string | null;
  foundIn: VerdictFact["via"] | NonNullable<Report["foundIn"]>;
  /** Its place in a repair loop, where each is one head. */
  iteration?: number;
}

/** The FIX verdicts on one head. */
export interface Round {
  head: string | null;
  verdicts: Verdict[];
}

export interface Merge {
  /** Git's time, else the ledger's late bound. */
  at: number | null;
  foundBy: "pull-request" | "branch" | "trailer" | "head" | "hash" | "subject" | "ledger" | "correction";
  /** The first-parent commit that brought it in. Null where git does not show the merge. */
  commit: CommitFact | null;
  /** All commits that are its work. */
  commits: CommitFact[];
  linesAdded: number | null;
}

export interface Escape {
  /** Natural, short and unique within the item. */
  id: string;
  kind: EscapeKind;
  status: "confirmed" | "suspected" | "dismissed";
  at: number | null;
  /** The evidence, in one sentence. */
  summary: string;
  commit?: CommitFact;
  /** The fix task or follow-up. */
  laterItem?: Item;
  verdict?: Verdict;
  /** How many of the code lines that the fix changed were this item's, and where (`path:12-14`). */
  sharedLines?: { own: number; total: number; places: string[] };
  /** The ruling in force. */
  ruling?: Ruling;
}

export interface Item {
  id: string;
  project: Project;
  title: string | null;
  tier: string | null;
  status: ItemStatus;
  /** `owner/name`, where the project has several repositories. */
  repo: string | null;
  /** Its ledger events and plan entries, oldest first. */
  facts: ItemFact[];
  addedAt: number | null;
  /** The time at which it counts: when it finished or, while open, its last activity. */
  at: number | null;
  branches: string[];
  prs: PullRequest[];
  /** In order. */
  launches: Launch[];
  verdicts: Verdict[];
  rounds: Round[];
  /** Null where it was never reviewed. */
  fixRounds: number | null;
  merge: Merge | null;
  escapes: Escape[];
  /** Later fixes that touched less than half their lines here. No escapes. */
  related: { commit: CommitFact; own: number; total: number }[];
  /** Why the escapes of this merged item could not be checked. Null where they could. */
  unchecked: string | null;
  /** The steward's decisions on it, oldest first. */
  decisions: Decision[];
}

export interface Team {
  config: Config;
  machine: string;
  prices: PriceList;
  roots: Root[];
  sources: Source[];
  projects: Project[];
  /** In order of their start. */
  launches: Launch[];
  items: Item[];
  /** The latest recorded activity. */
  latestAt: number | null;
}
