import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { print } from "../cli/terminal/text";
import { againstPeer } from "./against-peer";
import { INPUTS, type Size } from "./inputs";
import { timeCommands, timePages } from "./interfaces";

const options = new Command("npm run bench --")
  .description("Writes an input, and times Seatwise and ccusage on it in turn")
  .addOption(new Option("--input <name>", "what to write").choices(Object.keys(INPUTS)).default("team"))
  .option("--scale <factor>", "multiplies its size", Number, 1)
  .option("--from <dir>", "the real transcripts that `copies` repeats with fresh ids")
  .option("--rounds <count>", "how often each is timed", Number, 5)
  .option("--interfaces", "also time every command, page and export")
  .option("--keep", "leave the input and the store on disk")
  .parse()
  .opts<Size & { input: string; rounds: number; interfaces?: boolean; keep?: boolean }>();

const scratch = mkdtempSync(join(tmpdir(), "seatwise-bench-"));
const home = join(scratch, "home");
mkdirSync(home);
try {
  print(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}. Writing to ${scratch}.`);
  const input = INPUTS[options.input]?.(join(scratch, "input"), home, options);
  if (input) await againstPeer(input, home, options.rounds);
  if (input && options.interfaces) {
    await timeCommands(input, home, options.rounds);
    await timePages(input, home, options.rounds);
  }
} finally {
  if (!options.keep) rmSync(scratch, { recursive: true, force: true });
}
