// Adds to new commits what only their diffs show: their size and, for a fix, who wrote the code lines that it changed.

import { ESCAPE_WINDOW } from "../../lib/derive/escapes/sign";
import type { CommitFact } from "../../lib/model";
import { hashLines, SAMPLE_SIZES, takeSample } from "../../lib/text/line-sample";
import { groupBy, unique } from "../../lib/util";
import { markCodeLines } from "./code-lines";
import { asText, eachDiff, type FileDiff, sampleLines } from "./diffs";
import { lookInside } from "./inside";
import type { Step } from "./layout";
import { findLeadIn } from "./lead-in";
import type { Repository } from "./locate";
import type { Change } from "./moves";
import { gitRecords, runGit, succeeds } from "./run";
import { type ChangedLines, codeLinesAddedBy, findChangedLines, Writers } from "./writers";

/** Calls `onBlob` with the lines of each blob, in order, from one git process. A line has one character for each byte. */
export async function eachBlob(
  repository: Repository,
  blobs: string[],
  onBlob: (index: number, lines: string[]) => void,
): Promise<void> {
  if (!blobs.length) return;
  let [index, bytesLeft] = [0, 0];
  let lines: string[] = [];
  function read(line: string): void {
    if (bytesLeft === 0) {
      // Git writes the size, the content, and one more line feed.
      [bytesLeft, lines] = [Number(line) + 1, []];
      return;
    }
    lines.push(lines.length ? line : line.replace(/^\xef\xbb\xbf/, ""));
    bytesLeft -= line.length + 1;
    if (bytesLeft === 0) onBlob(index++, lines);
  }
  await runGit(repository, ["cat-file", "--batch=%(objectsize)", "--buffer"], read, {
    input: blobs,
    encoding: "latin1",
  });
}

/** Those of the paths that the checkout's `.gitattributes` files mark as generated or vendored. */
export async function findGenerated(repository: Repository, paths: string[]): Promise<Set<string>> {
  if (!paths.length) return new Set();
  const fields = await gitRecords(
    repository,
    ["check-attr", "--stdin", "-z", "linguist-generated", "linguist-vendored"],
    { input: unique(paths), inputSeparator: "\0", separator: "\0", seesCheckout: true },
  );
  // Each answer is a path, an attribute and its value.
  return new Set(fields.filter((_, index) => index % 3 === 0 && ["set", "true"].includes(fields[index + 2] ?? "")));
}

const MOST_PLACES = 8;

interface Place {
  path: string;
  index: number;
}

/** `path:12-14` for each run of lines. */
function describeLines(lines: Place[]): string[] {
  const runs: (Place & { last: number })[] = [];
  for (const { path, index } of lines) {
    const run = runs.at(-1);
    if (run?.path === path && run.last === index - 1) run.last = index;
    else runs.push({ path, index, last: index });
  }
  return runs
    .slice(0, MOST_PLACES)
    .map(({ path, index, last }) => `${path}:${index + 1}${last > index ? `-${last + 1}` : ""}`);
}

function assignBlame(files: ChangedLines[]): CommitFact["blame"] {
  const lines = files.flatMap(({ path, lines }) => lines.map((line) => ({ path, ...line })));
  const by = [...groupBy(lines, ({ innerSha, writtenBy }) => innerSha ?? writtenBy?.step.sha)].flatMap(([sha, own]) => {
    const within = own[0]?.innerSha && own[0].writtenBy?.step.sha;
    const hashes = own.flatMap(({ path, text }) => hashLines(path, [asText(text)]));
    const sample = takeSample(hashes, SAMPLE_SIZES.fix);
    return sha ? { sha, within, lines: own.length, places: describeLines(own), sample } : [];
  });
  return by.length ? { lines: lines.length, by } : undefined;
}

/** The files that a fix changed, with the writers that are too old to blame left out. None where all are. */
function blameableLines(fix: Step, changes: Change[]): ChangedLines[] {
  const files = findChangedLines(changes);
  const lines = files.flatMap((file) => file.lines);
  for (const line of lines) if (fix.at - (line.writtenBy?.step.at ?? 0) > ESCAPE_WINDOW) line.writtenBy = undefined;
  return lines.some(({ writtenBy }) => writtenBy) ? files : [];
}

/** Whether a line is inside a comment or a list of imports shows only in the whole file. */
async function keepCodeLines(repository: Repository, files: ChangedLines[]): Promise<void> {
  const generated = await findGenerated(
    repository,
    files.map(({ path }) => path),
  );
  const blobs = files.map(({ blob }) => blob);
  return eachBlob(repository, blobs, (index, text) => {
    const file = files[index];
    if (!file) return;
    const isCode = generated.has(file.path) ? [] : markCodeLines(file.path, text);
    file.lines = file.lines.filter((line) => isCode[line.index]);
  });
}

/**
 * Compares the commits of `steps`. The `earlier` steps only tell who wrote what.
 * Returns false where git lacked a file. The fixes from there on are then `unchecked`.
 */
export async function addBlame(repository: Repository, earlier: Step[], steps: Step[]): Promise<boolean> {
  const [writers, isNew] = [new Writers(), new Set(steps)];
  const changed = new Map<CommitFact, ChangedLines[]>();
  function compare(step: Step, files: FileDiff[]): void {
    const [changes, { commit }] = [writers.replay(step, files), step];
    if (!commit || !isNew.has(step)) return;
    commit.linesAdded = codeLinesAddedBy(changes);
    commit.lines = sampleLines(files);
    if (commit.isFix) changed.set(commit, blameableLines(step, changes));
  }
  const isComplete = await succeeds(
    findLeadIn(repository, earlier, steps).then((leadIn) => eachDiff(repository, [...leadIn, ...steps], compare)),
  );
  const files = [...changed.values()].flat();
  await keepCodeLines(repository, files);
  // Without the files of a merged branch, its lines stay the merge's.
  await succeeds(lookInside(repository, files));
  for (const [fix, own] of changed) fix.blame = assignBlame(own);
  for (const { commit } of steps) if (commit?.isFix && commit.linesAdded === undefined) commit.unchecked = true;
  return isComplete;
}
