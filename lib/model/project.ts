import type { CommitFact, HistoryFact, ItemFact, SettingsFact, TableFact, VerdictFact } from "./facts";
import type { Framework } from "./framework";
import type { CurrentModels } from "./settings/catalog";

export interface History extends HistoryFact {
  /** In no order. */
  commits: CommitFact[];
  /** The merges from this time on may have escapes that it has not seen. */
  doubt?: { from: number; reason: string };
}

/** A project's own records: its history, plans, ledgers and tables. */
export interface ProjectRecords {
  /** Its origin as `owner/name`, else its folder's name and a hash of the path. Lower case. */
  readonly id: string;
  readonly name: string;
  /** Every id that it could have gone by, so that a ruling outlives learning its origin. */
  readonly aliases: readonly string[];
  readonly origins: readonly string[];
  /** The readers that found its workspace's facts. */
  readonly readers: ReadonlySet<string>;
  /** Every version seen, oldest first. `root` is the folder on this machine that holds the files. */
  readonly tables: readonly (TableFact & { root: string | null })[];
  readonly settings: readonly SettingsFact[];
  /** One for each repository. */
  readonly histories: readonly History[];
  readonly itemFacts: readonly ItemFact[];
  readonly verdictFacts: readonly VerdictFact[];
}

export interface Project extends ProjectRecords {
  /** Whose conventions its records and launches show. */
  readonly frameworks: readonly Framework[];
  /** The whole team's, since its projects share their clients. */
  readonly currentModels: CurrentModels;
}
