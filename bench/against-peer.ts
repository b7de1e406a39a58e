import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { print } from "../cli/terminal/text";
import { type Tokens, totalOf } from "../lib/model/usage/tokens";
import { formatCount, formatPercent } from "../lib/text/format";
import { sumBy } from "../lib/util/collections";
import { objectOf } from "../lib/util/loose";
import { type Call, peakMegabytes, seatwise, timed } from "./measure";
import { filesUnder } from "./more-work";
import { Results } from "./results";

export interface Input {
  /** The folder that holds the bulk of it. */
  folder: string;
  /** The options that name its sources. The first set is what the peer reads too. */
  sources: Record<string, string[]>;
  peer?: Call;
  /** Adds a little to it. */
  grow?: () => unknown;
}

export const storeIn = (home: string): string => join(home, "bench.db");

function checkTotals(ours: string, theirs: string): void {
  const found = totalOf(objectOf(JSON.parse(ours).totals).tokens as Tokens);
  const expected = Number(objectOf(JSON.parse(theirs).totals).totalTokens);
  print(
    `Tokens: Seatwise ${formatCount(found)}, ccusage ${formatCount(expected)}${found === expected ? "" : ". They differ."}`,
  );
  if (found !== expected) process.exitCode = 1;
}

/** Runs both programs in turn, so that a machine that slows down slows both. Leaves a current store. */
export async function againstPeer({ folder, sources, peer, grow }: Input, home: string, rounds: number): Promise<void> {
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
  if (peer) checkTotals(output, (await timed(peer)).output);
  if (peer) memory.add("ccusage", await peakMegabytes(peer));
  memory.add(`First report, ${last.name}`, await peakMegabytes(onEmptyStore(last.call)));
  const [bytes, stored] = [sumBy(filesUnder(folder), (file) => statSync(file).size), statSync(storeIn(home)).size];
  print(
    `Input: ${(bytes / 1e6).toFixed(1)} MB. Store: ${(stored / 1e6).toFixed(1)} MB, or ${formatPercent(stored / bytes, 2)}.`,
    "",
  );

  for (let round = 0; round < rounds; round++) {
    if (peer) await time("ccusage", peer);
    for (const { name, call } of reports) await time(`First report, ${name}`, onEmptyStore(call));
    await time("Report with nothing new", last.call);
    if (grow?.()) await time("Report with one more item", last.call);
  }
  times.print("Whole process", "ms", "ccusage");
  memory.print("Peak memory", "MB", "ccusage");
}
