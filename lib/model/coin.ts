// How a trial's coin reaches a host's launches. A host that lacks a part has those seats tried with lines to paste.

import type { LooseObject } from "../util";
import type { Setting } from "./settings/setting";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface HostCoin {
  calls?: CallCoin;
  sessions?: SessionCoin;
}

/** A call that is about to start a subagent. Settings are as the payload spells them. */
export interface PendingCall {
  session: string;
  callId: string;
  cwd: string;
  type: string;
  brief: string;
  asked: Partial<Record<keyof Setting, string>>;
  caller: Partial<Record<keyof Setting, string>>;
}

export interface CallCoin {
  isPendingCall(payload: LooseObject): boolean;
  /** Undefined where the payload lacks something. */
  read(payload: LooseObject): PendingCall | undefined;
  /** Why the client that runs the hook would not obey it. Reads after "because". */
  whyUnable(environment: Environment): string | undefined;
  /** What the hook prints to change the call. A null part is left as it is. */
  answer(payload: LooseObject, told: Setting): object;
  /** Whether one of the host's settings files installs the hook. */
  isInstalledBy(settings: LooseObject): boolean;
  plugin: {
    /** By their path in the plugin's folder, which also holds the hook as `script`. */
    files(about: { version: string; script: string }): Record<string, string>;
    /** Given that folder, quoted for a shell. */
    installCommands(folder: string): string[];
    /** The client's arguments, with the plugin loaded for this one run. */
    loadedInto(args: string[], folder: string): string[];
  };
}

export interface SessionStart {
  /** As the user gave them. */
  args: string[];
  /** A new UUID. */
  mark: string;
  cwd: string;
  at: number;
  /** The host's own folder. */
  home: string;
}

export interface SessionCoin {
  program: string;
  /** Whether they start a new session on this machine, in this folder, and choose no setting for it. */
  isOpenToCoin(args: string[], environment: Environment): boolean;
  /** A null part is left to the client. */
  flagsFor(setting: Setting): string[];
  /** The arguments with those flags, and with the mark by which the session will be known. */
  withFlags(args: string[], flags: string[], mark: string): string[];
  /** For a client whose sessions cannot be given the mark as their id: the id, once the client has ended. */
  findSession?(start: SessionStart): string | undefined;
}

/** What follows `--` is a prompt, however it is spelt. */
export const optionsIn = (args: string[]): string[] => (args.includes("--") ? args.slice(0, args.indexOf("--")) : args);
