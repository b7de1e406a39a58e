import { Command, InvalidArgumentError, Option } from "commander";
import { ADAPTERS } from "../adapters";
import type { FilterInput, RootPath, SourceKind } from "../lib/model";
import { listOf, objectOf } from "../lib/util";

/** Each kind of source is a further key, with a list of paths. */
export type SourceOptions = { db?: string; config?: string };
export type ReportingOptions = SourceOptions & FilterInput & { json?: boolean };

const SOURCES: [kind: SourceKind, value: string, help: string][] = [
  ...ADAPTERS.hosts.map(({ name, records }): [string, string, string] => [name, "dir", records.help]),
  ["hooks", "path", "a hook log, or a folder of them"],
  ["workspace", "dir", "a project's own records and routing table"],
  ["repo", "dir", "a git repository"],
];

export const namedSources = (options: SourceOptions): RootPath[] =>
  SOURCES.flatMap(([kind]) => listOf(objectOf(options)[kind]).map((path) => ({ kind, path: String(path) })));

const FILTERS: [flags: string, description: string][] = [
  ["--since <date>", "the first day, as 2026-11-30"],
  ["--until <date>", "the last day"],
  ["--tz <zone>", "the time zone that days are cut in (default: the system's)"],
  ["--project <name>", "one project"],
  ["--seat <name>", "one seat"],
  ["--tier <name>", "one tier"],
  ["--host <name>", `one of ${ADAPTERS.hosts.map(({ name }) => name).join(", ")}`],
];

/** A command that brings the store up to date first. */
export function sourceCommand(name: string, description: string): Command {
  const command = new Command(name).description(description);
  const heading = "Sources (each repeatable; with none, they are discovered):";
  for (const [kind, value, help] of SOURCES) {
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

/** A command on whole items. It has no --seat, --tier or --host, which would cut through them. */
export const extentCommand = (name: string, description: string): Command =>
  sourceCommand(name, description)
    .option("--project <name>", "only this project")
    .option("--since <date>", "only work with activity on or after this day, as 2026-11-30")
    .option("--until <date>", "only work with activity on or before this day")
    .option("--tz <zone>", "the time zone that days are cut in (default: the system's)");

export const wholeNumber =
  (most = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
    if (Number(text) > most) throw new InvalidArgumentError(`It must be at most ${most}.`);
    return Number(text);
  };

export const limitOption = (): Option =>
  new Option("--limit <count>", "how many of the latest to list, or 0 for all (JSON has all)")
    .argParser(wholeNumber())
    .default(50);
