import type { Host } from "./facts";
import { isModelOf } from "./settings/rank";
import type { Setting } from "./settings/setting";
import type { Launch, Project } from "./team";

/** All that decides which row of which table holds. A launch is one. */
export type Seated = Pick<Launch, "project" | "framework" | "host" | "type" | "seat" | "tier">;

type TableName = "wuwei" | "harness" | "anti-hall" | "atlas" | "agent-files";

/** A limit that no evidence lifts. */
export interface Floor {
  /** One whole sentence. */
  reason: string;
  isBrokenBy(setting: Setting): boolean;
}

/** Another setting that the table allows, in a case that no record shows. */
export interface Condition {
  /** Reads after the setting: "on risky paths". */
  when: string;
  setting: Setting;
}

/** What a table says of one seat class. */
export interface Prescription {
  /** The model may be an alias. A null part prescribes nothing. */
  setting: Setting;
  conditions: Condition[];
}

export interface TableRow extends Prescription {
  /** Names the seat class, whichever version of its table holds. */
  classKey: string;
  project: Project;
  table: TableName;
  host: Host;
  seat: string;
  /** The agent type, with any plugin prefix. */
  type: string | null;
  /** Null in a table with no tiers. */
  tier: string | null;
  origin: "default" | "project" | "personal" | "config" | "stand-in";
  /** Where it came from, in words: "WUWEI's default table". */
  source: string;
  /** The seat's most used setting, where the table names no model. It is a base for comparing, and no prescription. */
  standIn: Setting | null;
  /** False before the first version seen, unless the row was the most used setting then. Nothing departs from it. */
  isKnown: boolean;
  floors: Floor[];
  /** The file that holds the row or would hold it. `root` is null where it is on a teammate's machine. */
  file: { root: string | null; path: string } | null;
}

/** Whether a setting is the one named. An alias stands for every version, and a null part for anything. */
export const follows = (setting: Setting, named: Setting): boolean =>
  (named.model === null || isModelOf(setting.model, named.model)) &&
  (named.effort === null || setting.effort === named.effort);

export const floorBrokenBy = (row: TableRow, setting: Setting): Floor | undefined =>
  row.floors.find((floor) => floor.isBrokenBy(setting));
