// What Seatwise must know of a program that runs agents. Each folder of `adapters/hosts/` fills this in.

import type { LooseObject } from "../util";
import type { HostCoin } from "./coin";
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
  coin?: HostCoin;
  agentFiles?: AgentFiles;
  settings?: HostSettings;
  /**
   * How a call that starts an agent names its setting. By default as `model` and `effort`, with the model's id. With
   * `takesFileKeys`, as an agent file does.
   */
  call?: { effortOption?: string; takesFamilyWord?: boolean; takesFileKeys?: boolean };
  /** Whether it ran an agent that only a ledger saw. The first host in the list takes those that none claims. */
  claims?(agentId: string, model: string | null): boolean;
  overrides?: Overrides;
  checkSettings?(project: Project, files: SettingsFile[]): Finding[];
}

/** Why a launch did not run on the model or the effort that was asked. */
export interface Overrides {
  /** Only a cause that the launch's records or these files show. */
  explain(
    launch: Launch,
    part: keyof Setting,
    files: { settings: SettingsFile[]; agent: Pick<TableRow, "setting" | "source"> | undefined },
  ): Explanation | undefined;
  /** Where no record shows a cause, the places that Seatwise cannot see. */
  whereToLook: Record<keyof Setting, string>;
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
  /** What the recorder must print, for a host that takes silence as a refusal. */
  answer?(payload: LooseObject): object | undefined;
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
  /** The host ignores a file that does not state its agent's name. */
  needsName?: boolean;
  /** Agents that need no file. A file replaces one only under this very spelling. */
  builtIn?: string[];
  /** Another host, whose agent files this one reads after its own. */
  borrowsFrom?: string;
  /** A session reads the agent files of each folder from its own up to the project's top. The nearest wins. */
  isNested?: boolean;
  /** A TOML file in the host's folder that says more of its agents. */
  config?: {
    file: string;
    /** In the home alone: models by seat, which beat every agent file. */
    readModels?(config: LooseObject): TableRowFact[];
    /** The key under which it names an agent's file, relative to itself, and the agents that it declares. */
    declared?: { key: string; agentsIn(config: LooseObject): LooseObject };
  };
  /** A file's setting holds whatever the call asks. */
  beatsCall?: boolean;
  /** A project's file can replace an agent of a plugin. */
  reachesPlugins?: boolean;
  /** By agent type, why no file can give it a setting. */
  unreachable?: ReadonlyMap<string, string>;
  /** The flags that start a session as this agent. */
  startFlags?(type: string): string[];
  /** Where launches like this one would not take `to` from their file, what to do about them. One whole sentence. */
  bypassedBy?(launch: Launch, to: Setting): string | undefined;
}

export interface HostSettings {
  /** In the host's folder. JSON, unless it ends in `.toml`. */
  file: string;
  /** Beside it, the user's own file for one project. It beats `file`. */
  localFile?: string;
  /** A session below the project's top also reads `file` in the folders above its own. */
  isInherited?: boolean;
  /** Settings also hold secrets, so only these dotted paths are ever kept. `*` is any one key. */
  keys: string[];
  /** The key of a session's effort. Its model is under `model`. */
  effortKey: string;
  /** The key of one model's effort, which beats `effortKey` in the same file. */
  effortKeyOf?(model: string): string;
  /** Where the key takes only some efforts: those, and how to start a session on another. */
  efforts?: { taken: string[]; otherwise(effort: string): string };
  /** What would keep a session, or else a subagent, off a setting. Each is a whole sentence that names its file. */
  obstacles?(files: SettingsFile[], to: Setting, isSession: boolean): string[];
}

/** One of the settings files that a session reads. */
export interface SettingsFile {
  /** From the project's top, or from `~`. */
  path: string;
  origin: "local" | "project" | "personal";
  /** By dotted path: `env.CLAUDE_CODE_EFFORT_LEVEL`. Empty where the file does not exist. */
  values: SettingsFact["values"];
}

/** The value in force, and the file that holds it. `files` are strongest first. */
export function findSetting(files: SettingsFile[], key: string): { path: string; value: string } | undefined {
  const file = files.find(({ values }) => values[key] !== undefined);
  return file && { path: file.path, value: String(file.values[key]) };
}
