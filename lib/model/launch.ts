// A launch, stage by stage: each type adds to the one before. Times are epoch milliseconds, and null is never zero.

import { compareText, Timeline, unique } from "../util";
import type { Correction } from "./correction";
import type { Source } from "./evidence";
import type { Brief, Report, Sighting, Work } from "./facts";
import type { Framework } from "./framework";
import type { Host } from "./host";
import type { Project } from "./project";
import type { Setting } from "./settings/setting";
import type { Assignment } from "./trial";
import type { PriceSource } from "./usage/bands";
import type { Usage } from "./usage/response";
import type { Tokens } from "./usage/tokens";

export type Role = "builder" | "gate" | "other";

export type LinkKind =
  | "correction"
  | "ledger"
  | "verdict"
  | "brief"
  | "report"
  | "marker"
  | "description"
  | "mention"
  | "commit"
  | "lines"
  | "branch"
  | "parent";

export interface LaunchRun {
  readonly at: number | null;
  readonly end: number | null;
  /** `at`, or the place in a log that has no times. For ordering only. */
  readonly order: number;
  readonly endOrder: number;
  readonly report: Report | undefined;
}

export interface PricedUsage extends Usage {
  /** Normalised. */
  readonly model: string | null;
  readonly cost: number | null;
  readonly costFrom: PriceSource | null;
}

export interface StoredSighting {
  readonly fact: Sighting;
  readonly source: Source;
  /** The fact's key in its source. */
  readonly key: string;
}

/** All that a launch's own sightings say. */
export interface RecordedLaunch extends Readonly<Setting> {
  /** Natural and unique: the session and the agent. */
  readonly key: string;
  readonly agentId: string;
  readonly sessionId: string | null;
  /** A top-level session, whatever its seat. */
  readonly isSession: boolean;
  readonly host: Host;
  /** The agent type as recorded, with any plugin prefix. */
  readonly type: string | null;
  readonly seat: string;
  readonly description: string | null;
  readonly rawModel: string | null;
  /** Where the model and the effort were read. A ledger's effort is only the one requested. */
  readonly modelFrom: "transcript" | "hook" | "call" | "ledger" | null;
  readonly effortFrom: "transcript" | "hook" | "ledger" | null;
  /** Every setting that it ran on, in order of first use. More than one makes it mixed. */
  readonly settings: readonly Setting[];
  readonly mixed: boolean;
  /** From a trial's coin, else the call, else the brief, else the ledger. The model may be an alias. */
  readonly asked: Setting;
  readonly brief: Brief;
  /** Its `Model reason:`. */
  readonly reason: string | null;
  readonly trial: Assignment | null;
  readonly at: number | null;
  readonly end: number | null;
  /** `at`, or the place in a log that has no times. For ordering only. */
  readonly order: number;
  readonly runCount: number | null;
  readonly runs: readonly LaunchRun[];
  readonly work: readonly Work[];
  readonly branch: string | null;
  readonly workflow: Sighting["workflow"];
  readonly usage: readonly PricedUsage[];
  readonly requests: number | null;
  readonly tokens: Tokens | null;
  readonly outputIsLowerBound: boolean;
  /** US dollars. Null where its tokens are unmeasured or any of them is unpriced. */
  readonly cost: number | null;
  readonly ledgerTokens: number | null;
  /** The records that saw it, best evidence first. */
  readonly sightings: readonly StoredSighting[];
}

/** A launch in its project, whose framework decides its seat and role. */
export interface SeatedLaunch extends RecordedLaunch {
  readonly project: Project;
  readonly framework: Framework;
  readonly role: Role;
  readonly parent: RecordedLaunch | null;
}

/**
 * A run of one launch's responses that belongs to one item, or to none. Its times, role, setting, work and spending are
 * its own. The rest, the key too, is its launch's.
 */
export interface Part extends SeatedLaunch {
  readonly itemId: string | null;
  readonly linkedBy: LinkKind | null;
  /** Its item's, else its brief's. */
  readonly tier: string | null;
}

/** The whole of a launch. Its item is null where its parts name several. */
export interface Launch extends Part {
  /** In order. They add up to it. */
  readonly parts: readonly Part[];
  /** All that the steward has said of its links, oldest first. */
  readonly corrections: readonly Correction[];
}

/** Both ends are included. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** The times that are this part's and no other's of its launch. Null where its records have none. */
export function spanOfPart({ parts }: Launch, part: Part): Span | null {
  const next = parts[parts.indexOf(part) + 1]?.at;
  return part.at === null ? null : { from: part.at, to: next ? next - 1 : (part.end ?? part.at) };
}

export const itemIdsOf = ({ parts }: Launch): string[] => unique(parts.flatMap(({ itemId }) => itemId ?? []));

export const hasBuilt = ({ work }: Pick<RecordedLaunch, "work">): boolean =>
  work.some(({ did }) => did === "edit" || did === "commit");

export const timelineOf = (work: readonly Work[], kind: Work["did"]): Timeline<Work> =>
  new Timeline(
    work.filter(({ did }) => did === kind),
    ({ at }) => at,
  );

export const isLinked = ({ parts }: Launch): boolean => parts.some(({ itemId }) => itemId !== null);

/** A launch counts once, however many of its parts are here. */
export const launchCount = (parts: readonly Part[]): number => new Set(parts.map(({ key }) => key)).size;

export const hasEdited = (launch: RecordedLaunch): boolean => launch.work.some(({ did }) => did === "edit");

export const isForked = ({ seat, sightings }: RecordedLaunch): boolean =>
  seat === "fork" || sightings.some(({ fact }) => fact.forked);

/** A brief's `Model:` line and a ledger's row ask too, but the host reads neither. */
export const isNamedInCall = (launch: RecordedLaunch, part: keyof Setting): boolean =>
  launch.sightings.some(({ fact }) => fact.via !== "ledger" && !fact.trial && fact.asked?.[part]);

export const isSubagent = ({ seat, isSession }: RecordedLaunch): boolean => !isSession && seat !== "overhead";

export const byStart = (a: RecordedLaunch, b: RecordedLaunch): number => a.order - b.order || compareText(a.key, b.key);

/** When a builder took the work up. A session has no runs, so its edits count. */
export function workStarts(launch: RecordedLaunch): number[] {
  if (!launch.isSession) return launch.runs.length ? launch.runs.map((run) => run.order) : [launch.order];
  return launch.work.flatMap(({ did, at = 0, end = at }) => (did === "edit" ? [at, end] : []));
}
