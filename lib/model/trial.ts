// A trial lets a coin choose between the table's setting and one lower setting, for one seat class.

import { DAY, hashOf, shortHashOf } from "../util";
import { type Setting, settingKey } from "./settings/setting";

export const ARMS = ["table", "lower"] as const;
export type Arm = (typeof ARMS)[number];

/** What two people must agree on to run the same trial. Models are ids, never aliases. */
export interface TrialTerms {
  /** The project's id when the trial started, and so one of its `aliases`. */
  readonly project: string;
  /** The host's name. */
  readonly host: string;
  readonly seat: string;
  readonly tier: string | null;
  readonly from: Setting;
  readonly to: Setting;
}

/** What the coin must know of the class, since it opens no store. */
export interface TrialReach {
  /** The project's aliases, which include the ids of its folders. */
  readonly places: readonly string[];
  /** The agent type, with any plugin prefix. Null for a session. */
  readonly type: string | null;
  /** What the row said at the start. */
  readonly row: Setting;
  /** What a launch runs on where its call names nothing. A null part is its caller's. */
  readonly unasked: Setting;
  /** Each arm as the host must be told it. A null part is left as it is. */
  readonly told: Readonly<Record<Arm, Setting>>;
}

export interface Trial extends TrialTerms {
  readonly id: string;
  readonly startedAt: number;
  /** It goes on until the cost is decided. */
  readonly untilClear: boolean;
  /** `because` reads after "Stopped because": "its 30 days were over". */
  readonly stopped: { readonly at: number; readonly because: string } | null;
  readonly reach: TrialReach;
}

/** What the coin gave one launch. What it then ran on may differ. */
export interface Assignment {
  /** The trial's. */
  readonly id: string;
  readonly arm: Arm;
  /** What the coin was thrown for: a hash of the item that the brief names, else of the session. */
  readonly unit: string;
}

/** The same on every machine. `round` counts from 1, and keeps a trial apart from earlier ones on the same terms. */
export function trialId({ project, host, seat, tier, from, to }: TrialTerms, round: number): string {
  const terms = [project, host, seat.toLowerCase(), tier, settingKey(from), settingKey(to)].join("\n");
  return `t${shortHashOf(terms).slice(-6)}${round > 1 ? `-${round}` : ""}`;
}

/** Item ids are compared without case. A unit is a hash, so that a share file gains no name by it. */
export const unitOf = (kind: "item" | "session", id: string): string => shortHashOf(`${kind} ${id.toLowerCase()}`);

export const armOf = (trialId: string, unit: string): Arm =>
  hashOf(`${trialId} ${unit}`) < 2 ** 52 ? "table" : "lower";

export const settingOfArm = ({ from, to }: TrialTerms, arm: Arm): Setting => (arm === "lower" ? to : from);

export const longestDays = ({ untilClear }: Pick<Trial, "untilClear">): number => (untilClear ? 60 : 30);

/** From then on nothing is assigned, whether or not anyone has stopped it. */
export const deadlineOf = (trial: Trial): number => trial.startedAt + longestDays(trial) * DAY;

export const isRunning = (trial: Trial, now: number): boolean => !trial.stopped && now < deadlineOf(trial);
