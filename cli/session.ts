// What every command starts with: the config, the store, and the sources that it is limited to.

import { statSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { ADAPTERS } from "../adapters";
import { placeWarnings } from "../db/disk";
import { PACKAGE_ROOT } from "../db/package-root";
import { printoutOf, savePrintout } from "../db/printouts";
import { loadTeam } from "../db/queries/team";
import { openStore, readStatus } from "../db/store";
import { defaultStorePath, recorderLogPath, trialFilePath } from "../ingest/config/folders";
import { loadUserConfig } from "../ingest/config/load";
import { givenRoots } from "../ingest/find/roots";
import { maskRecorderLog } from "../ingest/hooks/mask-log";
import { ingest, type Progress, type Session } from "../ingest/ingest";
import { signTrialFile } from "../ingest/trials/file";
import { withTrials } from "../ingest/trials/trials";
import { type Filter, type FilterInput, parseFilter, type Team, withAdapters, withoutAdapters } from "../lib/model";
import { HOUR, shortHashOf } from "../lib/util";
import { namedSources, type ReportingOptions, type SourceOptions } from "./options";
import { print } from "./terminal/text";

/**
 * V8's defaults suit a process that runs for long. One that reads its files and ends would spend time optimising code
 * that is soon done with. Node 20's V8 alone has this flag.
 */
export function tuneForOneShot(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}

/** A short ingest ends before a bar would have told anyone anything. */
const QUIET_MILLISECONDS = 500;

/** On standard error, and only where a person is watching. */
export async function progressBar(): Promise<{ update(progress: Progress): void; stop(): void } | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const format = "Reading {bar} {value} of {total} files";
  const bar = new SingleBar({ format, clearOnComplete: true, barsize: 30 }, Presets.shades_classic);
  const showFrom = performance.now() + QUIET_MILLISECONDS;
  return {
    update({ done, total }) {
      if (!bar.isActive && performance.now() > showFrom) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    },
    stop: () => bar.stop(),
  };
}

export async function openSession(options: SourceOptions): Promise<Session> {
  const scope = givenRoots(namedSources(options), ADAPTERS);
  const config = withAdapters(ADAPTERS, await loadUserConfig(options.config));
  maskRecorderLog(recorderLogPath());
  const store = openStore(options.db ?? defaultStorePath());
  for (const warning of placeWarnings(store.$client.name)) process.stderr.write(`${warning}\n`);
  return { store, scope, config, trialFile: trialFilePath() };
}

/** With the store brought up to date. */
export async function currentSession(options: SourceOptions): Promise<Session> {
  tuneForOneShot();
  const session = await openSession(options);
  const bar = await progressBar();
  await ingest({ ...session, onProgress: bar?.update }).finally(bar?.stop);
  return session;
}

export function teamOf(
  { store, scope, config, trialFile }: Session,
  options: FilterInput,
): { team: Team; filter: Filter } {
  const team = withTrials(loadTeam(store, scope, config), trialFile);
  return { team, filter: parseFilter(options, team) };
}

export async function openTeam(options: ReportingOptions): Promise<Session & { team: Team; filter: Filter }> {
  const session = await currentSession(options);
  return { ...session, ...teamOf(session, options) };
}

/** Loading the system's zone by name takes 20 ms. Its offsets through the year tell zones apart well enough. */
const systemOffsets = () => Array.from({ length: 52 }, (_, week) => new Date(2026, 0, 7 * week).getTimezoneOffset());

function keyOf(command: string, options: ReportingOptions, { scope, config, trialFile }: Session): string {
  const build = statSync(join(PACKAGE_ROOT, "dist/cli.cjs")).ctimeMs;
  // Time alone can put a clone out of touch.
  const hour = Math.floor(Date.now() / HOUR);
  const surroundings = [build, process.env.TZ, systemOffsets(), process.stdout.isTTY, hour, signTrialFile(trialFile)];
  return shortHashOf(JSON.stringify([command, options, scope, withoutAdapters(config), surroundings]));
}

/**
 * Prints what `write` makes of the team, which must depend on nothing else. While the store stays as it is, the text
 * is printed again without deriving anything.
 */
export async function printFromTeam(
  command: string,
  options: ReportingOptions,
  write: (team: Team, filter: Filter) => string[],
): Promise<void> {
  const session = await currentSession(options);
  const [key, { revision }] = [keyOf(command, options, session), readStatus(session.store)];
  const known = printoutOf(session.store, key);
  if (known !== undefined) return print(known);
  const { team, filter } = teamOf(session, options);
  const text = write(team, filter).join("\n");
  savePrintout(session.store, { key, text }, revision);
  print(text);
}
