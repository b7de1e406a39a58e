// What Seatwise must know of a program that runs agents. Each folder of `adapters/hosts/` fills this in.

import type { LooseObject } from "../util";
import type { Brief, Report, SettingsFact, Sighting, TableRowFact } from "./facts";
import type { Explanation, Finding } from "./finding";
import type { Launch } from "./launch";
import type { Project } from "./project";
import type { Records } from "./reader";
import type { Setting } from "./settings/setting";
import type { TableRow } from "./table";
import type { Dialect } from "./vocabulary";

export interface Host {
  /** Stored with its facts, and the name of its option: `--claude`. */
  name: string;
  title: string;
  /** Its folder in a project and in the user's home: `.claude`. */
  folder: string;
  /** The environment variable that moves its home. */
  homeVariable?: string;
  records: HostRecords;
  dialect?: Dialect;
  hooks?: HostHooks;
  agentFiles?: AgentFiles;
  settings?: HostSettings;
  /** How a call that starts an agent names its setting. By default as `model` and `effort`, with the model's id. */
  call?: { effortOption?: string; takesFamilyWord?: boolean };
  /** Whether it ran an agent that only a ledger saw. The first host in the list takes those that none claims. */
  claims?(agentId: string, model: string | null): boolean;
  /** Why a launch did not run as asked: a cause that the project's settings show, and else the likeliest one. */
  overrides?: {
    inSettings?(launch: Launch, part: keyof Setting, settings: SettingsFact["values"]): Explanation | undefined;
    likeliest(launch: Launch, part: keyof Setting, row: TableRow): Explanation | undefined;
  };
  checkProject?(project: Project): Finding[];
}

export interface HostRecords extends Records {
  /** What its option takes, for `--help`. */
  help: string;
  /** For how many days the host keeps this root's records, if it deletes them. */
  keptForDays?(root: string): number;
  /** For a host whose records share no ids: a completed copy of each of its sightings. */
  complete?(sightings: Sighting[]): Map<Sighting, Sighting>;
  /** For a host that records no working folder: that folder with dashes for its punctuation, from a record's path. */
  dashedFolderIn?(path: string): string | undefined;
}

/** A hook's sighting, before it has its position in a log. */
export type HookObservation = Omit<Sighting, "kind" | "hook"> & {
  hook?: Omit<NonNullable<Sighting["hook"]>, "logger" | "order">;
};

export interface HookEvent {
  payload: LooseObject;
  at: number | undefined;
  brief?: Brief;
  report?: Report;
}

export interface HostHooks {
  /** Later hosts imitate the payloads of earlier ones, so the last that recognises a payload reads it. */
  recognises(payload: LooseObject): boolean;
  /** The tools whose events say something of a launch. */
  tools?: string[];
  /** One event can be logged twice, with one time. */
  logsTwice?: boolean;
  /** The fields that hold the brief and the final report. */
  texts(payload: LooseObject): { brief?: unknown; report?: unknown };
  read(event: HookEvent): HookObservation[];
  /** The fields that `read` needs. The recorder keeps nothing else. */
  keep(payload: LooseObject): LooseObject;
  /** The file in its home that installs the recorder, and the block for it. */
  install: { file: string; note?: string; block(command: string): object };
}

/** Keys of an agent file. Null removes the key. */
export type AgentKeys = [key: string, value: string | null][];

export const AGENT_FILE_EXTENSIONS = { markdown: ".md", toml: ".toml" };

export interface AgentFiles {
  format: keyof typeof AGENT_FILE_EXTENSIONS;
  readSetting(keys: LooseObject): Pick<TableRowFact, "model" | "effort">;
  /** `rawModel` is the model as the host spelt it when it ran. */
  writeSetting(setting: Setting, rawModel?: string | null): AgentKeys;
  /** In TOML, the key that holds the agent's instructions. */
  instructionsKey?: string;
  /** A TOML file in the host's folder that names more seats' models. */
  config?: { file: string; readRows(config: LooseObject): TableRowFact[] };
  /** A file's setting holds whatever the call asks. */
  beatsCall?: boolean;
  /** A project's file can replace an agent of a plugin. */
  reachesPlugins?: boolean;
}

export interface HostSettings {
  /** In the host's folder. JSON, unless it ends in `.toml`. */
  file: string;
  /** Settings also hold secrets, so only these dotted paths are ever kept. `*` is any one key. */
  keys: string[];
  /** The key of a session's effort. Its model is under `model`. */
  effortKey: string;
}
