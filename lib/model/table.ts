import type { Host } from "./host";
import type { Launch } from "./launch";
import type { Project } from "./project";
import { isModelOf } from "./settings/rank";
import type { Setting } from "./settings/setting";

/** All that decides which row of which table holds. A launch is one. */
export type Seated = Pick<Launch, "project" | "framework" | "host" | "type" | "seat" | "tier"> & {
  /** The folder that its session began in, from the project's top. A launch's own records say that. */
  within?: string;
} & Partial<Pick<Launch, "sightings" | "parent">>;

/** The sizes of work that a table can tell apart, smallest first. */
export const TIERS = ["light", "smart", "standard", "full"];
/** Under a table with tiers, that of an item which names none. */
export const USUAL_TIER = "standard";

export const compareTiers = (a: string | null, b: string | null): number =>
  TIERS.indexOf(a ?? "") - TIERS.indexOf(b ?? "");

/** Says which setting each seat runs on. Seats are in lower case. */
export interface Table {
  name: string;
  title: string;
  /** The row that it ships with. */
  rowOf?(seat: string, host: Host): Prescription | undefined;
  floorsOf?(seat: string): Floor[];
  /** Where to change a row that no file of the project can hold, as one sentence. */
  adviceFor?(seat: string, host: Host, to: Setting): string | undefined;
  /** For a table that is written in family words such as `opus`, and compares models by family. */
  familyWords?: { onHost(named: Setting, host: Host): Setting; ladder(host: Host): Setting[] };
  tiered?: TieredRows;
}

/** The table of a team with no framework. */
export const AGENT_FILES: Table = { name: "agent-files", title: "the agent files" };

/** A row with its new setting. */
export interface RowChange {
  row: TableRow;
  to: Setting;
}

/** A table's file as it is now. */
export interface TableFile {
  /** Where its patch applies. */
  folder: string;
  /** Within `folder`, with forward slashes and no symbolic link. */
  path: string;
  /** Exactly as saved, with any byte order mark. */
  text: string;
}

/** Rows that a workspace can set tier by tier, in one file. They beat agent files, and hold on every host. */
export interface TieredRows {
  seats: string[];
  /** That file, in words. */
  fileTitle: string;
  /** `own` is the workspace's row, where it has one. */
  rowOf(seat: string, tier: string, host: Host, own?: Setting): Prescription;
  /** What else a change would alter, each a whole sentence. `rowFor` gives another seat's row in the same tier. */
  touches(change: RowChange, rowFor: (seat: string) => TableRow): string[];
  /** Why no row can run this setting. `otherHosts` also launch the seat. */
  cannotApply(change: RowChange, otherHosts: Host[]): string | undefined;
  /** What the user must do beside the change, each a whole sentence. */
  alsoChange(change: RowChange): string[];
  /** The file's text after the change. Undefined where it cannot take it. */
  edit(text: string, change: RowChange): string | undefined;
  /** All the workspace's rows after these changes, to paste. With no text, the warnings say why there is none. */
  print(form: "toml" | "command", changes: [RowChange, ...RowChange[]], file: TableFile | undefined): PrintedRows;
}

export interface PrintedRows {
  text?: string;
  warnings: string[];
}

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
  table: Table;
  host: Host;
  seat: string;
  /** The agent type, with any plugin prefix. */
  type: string | null;
  /** Null in a table with no tiers. */
  tier: string | null;
  origin: "default" | "project" | "personal" | "config" | "stand-in";
  /** Where it came from, in words. */
  source: string;
  /** The seat's most used setting, where the table names no model. It is a base for comparing, and no prescription. */
  standIn: Setting | null;
  /** False before the first version seen, unless the row was the most used setting then. Nothing departs from it. */
  isKnown: boolean;
  floors: Floor[];
  /** The file that holds the row or would hold it. `root` is null where it is on a teammate's machine. */
  file: { root: string | null; path: string } | null;
  /** The folder below the project's top whose agent file holds the row. Empty for any other row. */
  within: string;
  /** The host's config file, where that names the seat's model over any agent file. */
  modelSetIn?: string;
  /** The host whose agent file it is, where that is another. */
  borrowedFrom?: Host;
}

/** Whether a setting is the one named. An alias stands for every version, and a null part for anything. */
export const follows = (setting: Setting, named: Setting): boolean =>
  (named.model === null || isModelOf(setting.model, named.model)) &&
  (named.effort === null || setting.effort === named.effort);

/** The same, by model alone where no effort was recorded. */
export const mayFollow = (setting: Setting, named: Setting): boolean =>
  follows(setting, setting.effort === null ? { ...named, effort: null } : named);

export const floorBrokenBy = (row: TableRow, setting: Setting): Floor | undefined =>
  row.floors.find((floor) => floor.isBrokenBy(setting));

/** From "opus high", or a model alone. */
export function parseSetting(words: string): Setting {
  const [model = null, effort = null] = words.split(" ");
  return { model, effort };
}

/** A setting, then any others by the condition that allows them. */
export const prescribe = (words: string, conditions: Record<string, string> = {}): Prescription => ({
  setting: parseSetting(words),
  conditions: Object.entries(conditions).map(([when, other]) => ({ when, setting: parseSetting(other) })),
});

export const isLookup = (seat: string): boolean => seat === "explore" || seat === "explorer";

/** Where it is one of a workspace's rows by tier, how those are written. */
export const tieredRowsOf = ({ table, tier }: TableRow): TieredRows | undefined => (tier ? table.tiered : undefined);
