import type { Step } from "../ingest/trials/installing";
import type { Decision, SourceKind, Team, Trial } from "../lib/model";
import type { TrialRequest } from "../lib/reports/trials/plan";

/** What `/live` sends to open pages, as a server-sent event, on connecting and at every change. */
export interface LiveState {
  /** Changes whenever the store has. */
  revision: string;
  /** Files read so far, during a long ingest. */
  progress: { done: number; total: number } | null;
  /** Why the last ingest failed. */
  failure: string | null;
}

/** All that a page may ask of the server that it runs in. */
export interface Dashboard {
  /** The same object until the store changes, so it can key a `WeakMap` cache. */
  team(): Team;
  decide(decision: Decision): void;
  /** Each throws a `UserError` that says why it refuses. */
  startTrial(request: TrialRequest): { trial: Trial; notes: string[] };
  stopTrial(id: string): Trial;
  /** Undefined where nothing more must be installed. */
  stepToAssign(trial: Pick<Trial, "host" | "reach">): Step | undefined;
  live(): LiveState;
  lookedIn: { kind: SourceKind; path: string }[];
  isDemo: boolean;
}

// Next bundles its own copy of this module, so a module variable would not reach the pages.
const shared = globalThis as { seatwiseDashboard?: Dashboard };

export function provideDashboard(provided: Dashboard): void {
  shared.seatwiseDashboard = provided;
}

export function dashboard(): Dashboard {
  if (!shared.seatwiseDashboard) throw new Error("The dashboard runs only inside `seatwise serve`.");
  return shared.seatwiseDashboard;
}
