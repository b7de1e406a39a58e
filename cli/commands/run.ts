// Starts a client on the coin's setting, and is otherwise that client. It opens no store, so it adds no wait.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { isatty } from "node:tty";
import { Argument, Command } from "commander";
import { ADAPTERS } from "../../adapters";
import { PACKAGE_ROOT } from "../../db/package-root";
import { trialFilePath } from "../../ingest/config/folders";
import { loadUserConfig } from "../../ingest/config/load";
import { hostHome } from "../../ingest/find/workspace";
import { recordAssignment } from "../../ingest/hooks/own-log";
import { assign, isOpenToTrial, runningIn } from "../../ingest/trials/coin";
import { readTrialFile } from "../../ingest/trials/file";
import { pluginFolder } from "../../ingest/trials/installing";
import { NO_USER_CONFIG, type Trial, withAdapters } from "../../lib/model";
import { parseBrief } from "../../lib/text/brief";
import { codeOf, messageOf, UserError } from "../../lib/util";
import { plain } from "../terminal/text";

const HOSTS = ADAPTERS.hosts.flatMap((host) => (host.coin?.sessions ? { host, coin: host.coin.sessions } : []));

interface Start {
  args: string[];
  afterwards?(): void;
}

async function throwForSession(
  { host, coin }: (typeof HOSTS)[number],
  trials: Trial[],
  args: string[],
): Promise<Start> {
  if (!coin.isOpenToCoin(args, process.env)) return { args };
  const config = withAdapters(ADAPTERS, await loadUserConfig().catch(() => NO_USER_CONFIG));
  const brief = parseBrief(args.join("\n"), config.vocabulary);
  const trial = trials.find((one) => one.reach.type === null && isOpenToTrial(one, brief, one.from, config));
  if (!trial) return { args };
  const start = { args, mark: randomUUID(), cwd: process.cwd(), at: Date.now(), home: hostHome(host) };
  const assignment = assign(trial, brief, start.mark);
  const record = (session: string | undefined) =>
    session && recordAssignment(trial, assignment, { session, cwd: start.cwd }, start.at);
  if (!coin.findSession) record(start.mark);
  return {
    args: coin.withFlags(args, coin.flagsFor(trial.reach.told[assignment.arm]), start.mark),
    afterwards: () => record(coin.findSession?.(start)),
  };
}

/** The terminal sends these to the client as well, which may go on after them. */
const FROM_TERMINAL: NodeJS.Signals[] = ["SIGINT", "SIGQUIT"];
const PASSED_ON: NodeJS.Signals[] = [...FROM_TERMINAL, "SIGTERM", "SIGHUP"];

async function runClient(program: string, args: string[]): Promise<[number | null, NodeJS.Signals | null]> {
  const client = spawn(program, args, { stdio: "inherit" });
  const hasTerminal = [0, 1, 2].some(isatty);
  for (const signal of PASSED_ON)
    process.on(signal, () => (hasTerminal && FROM_TERMINAL.includes(signal)) || client.kill(signal));
  try {
    return (await once(client, "exit")) as [number | null, NodeJS.Signals | null];
  } catch (error) {
    throw new UserError(`${program} could not be started (${codeOf(error)}). Check that it is on your PATH.`, 1);
  } finally {
    for (const signal of PASSED_ON) process.removeAllListeners(signal);
  }
}

/** Reading the records stops a trial that should stop, for someone who never opens Seatwise. */
function checkTrialsInBackground(): void {
  const args = [join(PACKAGE_ROOT, "bin/seatwise.cjs"), "trial", "list"];
  spawn(process.execPath, args, { detached: true, stdio: "ignore", windowsHide: true }).on("error", warn).unref();
}

const warn = (error: unknown) =>
  void process.stderr.write(`Seatwise's trial is left out: ${plain(messageOf(error))}\n`);

async function run(chosen: (typeof HOSTS)[number], given: string[]): Promise<void> {
  const { host, coin } = chosen;
  const ofHost = readTrialFile(trialFilePath()).trials.filter((trial) => trial.host === host.name);
  const trials = runningIn(process.cwd(), ofHost, Date.now());
  const thrown = trials.length ? await throwForSession(chosen, trials, given).catch(warn) : undefined;
  const { args, afterwards } = thrown ?? { args: given };
  const plugin = trials.some(({ reach }) => reach.type) ? host.coin?.calls?.plugin : undefined;
  const [code, signal] = await runClient(coin.program, plugin?.loadedInto(args, pluginFolder(host)) ?? args);
  try {
    afterwards?.();
  } catch (error) {
    warn(error);
  }
  if (trials.length) checkTrialsInBackground();
  if (signal) process.kill(process.pid, signal);
  process.exitCode = code ?? 1;
}

export const runCommand = new Command("run")
  .description("Start a client, on the coin's setting where a trial of its sessions is running")
  .addArgument(new Argument("<client>").choices(HOSTS.map(({ host }) => host.name)))
  .argument("[arguments...]", "passed on to the client")
  .passThroughOptions()
  .action((name: string, args: string[]) =>
    run(HOSTS.find(({ host }) => host.name === name) as (typeof HOSTS)[number], args),
  );
