import { Command, InvalidArgumentError, Option } from "commander";
import type { SourceKind } from "../lib/model/evidence";
import type { FilterInput } from "../lib/model/filter";

export type SourceOptions = Partial<Record<SourceKind, string[]>> & { db?: string; config?: string };
export type ReportingOptions = SourceOptions & FilterInput & { json?: boolean };

const SOURCES: Record<SourceKind, [value: string, description: string]> = {
  claude: ["dir", "Claude Code transcripts: a config folder, or any folder of them"],
  codex: ["dir", "a Codex home, or any folder of rollouts"],
  grok: ["dir", "a Grok Build home, or any folder of its sessions"],
  cursor: ["dir", "a Cursor home, or any folder of its transcripts"],
  hooks: ["path", "a hook log, or a folder of them"],
  workspace: ["dir", "a project's own records and routing table"],
  repo: ["dir", "a git repository"],
};

export const SOURCE_KINDS = Object.keys(SOURCES) as SourceKind[];

const FILTERS: [flags: string, description: string][] = [
  ["--since <date>", "the first day, as 2026-11-30"],
  ["--until <date>", "the last day"],
  ["--tz <zone>", "the time zone that days are cut in (default: the system's)"],
  ["--project <name>", "one project"],
  ["--seat <name>", "one seat"],
  ["--tier <name>", "one tier"],
  ["--host <name>", "claude, codex, grok or cursor"],
];

/** A command that brings the store up to date first. */
export function sourceCommand(name: string, description: string): Command {
  const command = new Command(name).description(description);
  const heading = "Sources (each repeatable; with none, they are discovered):";
  for (const [kind, [value, help]] of Object.entries(SOURCES)) {
    const collect = (path: string, earlier: string[] = []) => [...earlier, path];
    command.addOption(new Option(`--${kind} <${value}>`, help).argParser(collect).helpGroup(heading));
  }
  return command
    .option("--db <file>", "the store (default: in your data folder)")
    .option("--config <file>", "the optional config file (default: in your config folder)");
}

/** A `sourceCommand` that also takes the filters. */
export function reportingCommand(name: string, description: string): Command {
  const command = sourceCommand(name, description);
  for (const [flags, help] of FILTERS) command.addOption(new Option(flags, help).helpGroup("Filters:"));
  return command;
}

export const wholeNumber =
  (most = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
    if (Number(text) > most) throw new InvalidArgumentError(`It must be at most ${most}.`);
    return Number(text);
  };
