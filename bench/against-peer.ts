import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { print } from "../cli/terminal/text";
import { type Tokens, totalOf } from "../lib/model";
import { formatCount, formatPercent } from "../lib/text/format";
import { objectOf, sumBy } from "../lib/util";
import { type Call, peakMegabytes, seatwise, timed } from "./measure";
import { Results } from "./results";

export interface Input {
  /** What counts toward its size. */
  files: string[];
  /** The options that name its sources. The first set is what the peer reads too. */
  sources: Record<string, string[]>;
  peer?: Call;
  /** Real files hold records that the two programs count differently. */
  isReal?: boolean;
  /** Adds a little to it. */
  grow?: () => unknown;
}

export const storeIn = (home: string): string => join(home, "bench.db");
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

function compareTotals(ours: string, theirs: string, mustAgree: boolean): void {
  const found = totalOf(objectOf(JSON.parse(ours).totals).tokens as Tokens);
  const expected = Number(objectOf(JSON.parse(theirs).totals).totalTokens);
  const verdict = found === expected ? "They agree." : "They differ.";
  print(`Tokens: Seatwise ${formatCount(found)}, ccusage ${formatCount(expected)}. ${verdict}`);
  if (mustAgree && found !== expected) process.exitCode = 1;
}

/** Runs both programs in turn, so that a machine that slows down slows both. Leaves a current store. */
export async function againstPeer(input: Input, home: string, rounds: number): Promise<void> {
  const { files, sources, peer, isReal, grow } = input;
  const [times, memory] = [new Results(), new Results()];
  const time = async (name: string, call: Call) => times.add(name, (await timed(call)).milliseconds);
  const reports = Object.entries(sources).map(([name, args]) => ({
    name,
    call: seatwise(home, ["report", "--json", "--db", storeIn(home), ...args]),
  }));
  const onEmptyStore = (call: Call) => {
    for (const suffix of ["", "-wal", "-shm"]) rmSync(storeIn(home) + suffix, { force: true });
    return call;
  };
  const [first, last] = [reports[0], reports.at(-1)];
  if (!first || !last) return;

  // This also brings the files into the page cache.
  const { output } = await timed(onEmptyStore(first.call));
  if (peer) compareTotals(output, (await timed(peer)).output, !isReal);
  if (peer) memory.add("ccusage", await peakMegabytes(peer));
  memory.add(`First report, ${last.name}`, await peakMegabytes(onEmptyStore(last.call)));
  const [bytes, stored] = [sumBy(files, (file) => statSync(file).size), statSync(storeIn(home)).size];
  print(`Input: ${megabytes(bytes)}. Store: ${megabytes(stored)}, or ${formatPercent(stored / bytes, 2)}.`, "");

  for (let round = 0; round < rounds; round++) {
    if (peer) await time("ccusage", peer);
    for (const { name, call } of reports) await time(`First report, ${name}`, onEmptyStore(call));
    await time("Report with nothing new", last.call);
    if (grow?.()) await time("Report with one more item", last.call);
  }
  times.print("Whole process", "ms", "ccusage");
  memory.print("Peak memory", "MB", "ccusage");
}
