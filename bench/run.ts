import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { print } from "../cli/terminal/text";
import { againstPeer, type Input } from "./against-peer";
import { GENERATED, type Size, transcriptsIn, transcriptsUnder } from "./inputs";
import { timeCommands, timePages } from "./interfaces";
import type { Host } from "./measure";

type Folders = Partial<Record<Host | "repo", string[]>>;

const command = new Command("npm run bench --")
  .description("Times Seatwise and ccusage in turn, on real transcripts or on a generated input")
  .option("--claude <dirs...>", "Claude Code config folders, each with its projects/")
  .option("--codex <dirs...>", "Codex homes, each with its sessions/")
  .option("--repo <dirs...>", "git repositories to read with them")
  .addOption(new Option("--input <name>", "a generated input").choices(Object.keys(GENERATED)))
  .option("--scale <factor>", "multiplies its size", Number, 1)
  .option("--from <dir>", "the real transcripts that `copies` repeats with fresh ids")
  .option("--rounds <count>", "how often each is timed", Number, 5)
  .option("--interfaces", "also time every command, page and export")
  .option("--keep", "leave the generated input and the last store on disk");
const options = command
  .parse()
  .opts<Size & Folders & { input?: string; rounds: number; interfaces?: boolean; keep?: boolean }>();
if (!options.claude && !options.codex && !options.input) command.help({ error: true });

const scratch = mkdtempSync(join(tmpdir(), "seatwise-bench-"));
const home = join(scratch, "home");
mkdirSync(home);

async function measure(title: string, input: Input): Promise<void> {
  print("", title);
  await againstPeer(input, home, options.rounds);
  if (!options.interfaces) return;
  await timeCommands(input, home, options.rounds);
  await timePages(input, home, options.rounds);
}

try {
  print(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}. Writing to ${scratch}.`);
  for (const host of ["claude", "codex"] as const) {
    const folders = options[host]?.filter((folder) => transcriptsUnder(folder).length);
    if (!folders) continue;
    if (!folders.length) throw new Error(`No folder of --${host} holds a transcript.`);
    await measure(`Real files: ${host}`, { ...transcriptsIn(host, folders, home, options.repo), isReal: true });
  }
  const generate = GENERATED[options.input ?? ""];
  if (generate) await measure(`Generated: ${options.input}`, generate(join(scratch, "input"), home, options));
} finally {
  if (!options.keep) rmSync(scratch, { recursive: true, force: true });
}
