import type { Escape, Floor, Item, Project, Rule, Setting, TableRow } from "../../model";
import type { Period } from "../../util";
import type { Outcomes } from "../outcomes/outcomes";
import type { Saving } from "../outcomes/saving";
import type { Band } from "../outcomes/sizes";
import type { Stint } from "../outcomes/stints";
import type { Status } from "./rule";

/** Why an item is not one of the merges that count. `LEFT_OUT` has each in words. */
export type LeftOutReason =
  | "outside-window"
  | "not-merged"
  | "after-merge"
  | "unknown-tier"
  | "unmeasured-setting"
  | "mixed"
  | "another-setting"
  | "too-young"
  | "no-code"
  | "same-session"
  | "escape-elsewhere";

/** How the table's setting did in the class and the window, on one model version. */
export interface Baseline extends Outcomes {
  setting: Setting;
  stints: Stint[];
  /** Null where its escapes are unmeasured. */
  escapeRate: number | null;
}

export interface Proposal {
  /** Short, and the same from run to run: safe in an address. */
  id: string;
  project: Project;
  seat: string;
  tier: string | null;
  row: TableRow;
  direction: "down" | "up";
  from: Setting;
  to: Setting;
  status: Status;
  /** It is the one ready change of its class that is exported, unless the reader picks another. */
  isChosen: boolean;
  /** The row has changed since the window ended, so there is nothing to export. */
  isSuperseded: boolean;
  /** It is as of another day than the latest, so it is not exported. Its status is null where it is gone today. */
  past: { statusToday: Status | null } | null;
  rule: Rule;
  window: Period;
  /** The zone that its days are cut in. */
  zone: string | undefined;

  // The evidence: for a step down that of `to`, for a step up that of `from`.
  outcomes: Outcomes;
  /** The progress towards `rule.mergedItems`. */
  counted: Stint[];
  leftOut: { stint: Stint; reason: LeftOutReason }[];
  /** `counted`, and those left out only for an escape that is not charged to this seat. */
  merged: number;
  /** Items with a confirmed escape. Null where there is none and some could not be checked. */
  escapes: number | null;
  /** Why each item that could count against it could not be checked. */
  unchecked: string[];
  /** The confirmed and suspected escapes that count against it. */
  liveEscapes: { item: Item; escape: Escape }[];
  /** Exact, one-sided, 95%: the upper bound for a step down, the lower for a step up. Null where unmeasured. */
  bound: number | null;
  /** Some of its efforts are known only from the ledger, which records what was requested. */
  effortIsRequested: boolean;
  /** Neither side recorded an effort, so only their models are compared. */
  isByModelAlone: boolean;
  /** The sizes of the merges that the setting made alone, and that changed code. */
  sizes: Record<Band, number>;
  /** In a table with no tiers: the size on which the table's setting spends most, while `sizes` has none of it. */
  lackingBand: Band | null;
  floor: Floor | null;
  /** When its last confirmed escape leaves the window. Null where a floor blocks it for good. */
  blockedUntil: number | null;
  /** The ages in days of the merges that count, and how many are old enough for most escapes to have shown. */
  age: { newest: number; oldest: number; settled: number } | null;
  /** It has the merges, but too few are settled. This is when enough will be. */
  youngUntil: number | null;

  baseline: Baseline | null;
  /** Dollars at list price. A month is 30 days of this class at its recent pace. */
  saving: (Saving & { perMonth: number | null }) | null;
  /** What else the change would touch, each a whole sentence. */
  touches: string[];
  /** Why the host cannot be made to run this setting. Nothing is then exported for it. */
  cannotApply: string | null;
  /** What the user must change beside the export, so that this seat and no other runs it. Empty until it is ready. */
  alsoChange: string[];
  /** For a session, the settings file that takes the change, from the project's top. */
  settingsFile: string | null;
}
