// Adds to new commits what only their diffs show: their size and, for a fix, who wrote the code lines that it changed.

import { ESCAPE_WINDOW } from "../../lib/derive/escapes/sign";
import type { CommitFact } from "../../lib/model";
import { groupBy, unique } from "../../lib/util";
import { markCodeLines } from "./code-lines";
import { eachDiff, sampleLines } from "./diffs";
import { findLeadIn } from "./lead-in";
import type { Repository } from "./locate";
import type { Landing } from "./log";
import { GitFailure, gitRecords, runGit } from "./run";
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

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);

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

function recentWriter(fix: CommitFact, writtenBy: number | undefined, chain: Landing[]): string | undefined {
  const link = chain[writtenBy ?? -1];
  return link && fix.at - link.at <= ESCAPE_WINDOW ? link.sha : undefined;
}

function assignBlame(fix: CommitFact, files: ChangedLines[], chain: Landing[]): CommitFact["blame"] {
  const lines = files.flatMap(({ path, lines }) => lines.map((line) => ({ path, ...line })));
  const by = [...groupBy(lines, ({ writtenBy }) => recentWriter(fix, writtenBy, chain))].flatMap(([sha, own]) =>
    sha ? { sha, lines: own.length, places: describeLines(own) } : [],
  );
  return by.length ? { lines: lines.length, by } : undefined;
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
 * `commits` are first-parent commits, in order, from the position `floor` on. Nothing below it is compared.
 * Returns false where git lacked a file, as a partial clone does. The fixes from there on are then `unchecked`.
 */
export async function addBlame(
  repository: Repository,
  commits: CommitFact[],
  chain: Landing[],
  floor: number,
): Promise<boolean> {
  const first = commits[0]?.position;
  if (first === undefined) return true;
  const since = commits.reduce((at, commit) => (commit.isFix ? Math.min(at, commit.at) : at), Infinity) - ESCAPE_WINDOW;
  const from = chain.findIndex(({ at }, position) => position >= first || (position >= floor && at >= since));
  const writers = new Writers();
  const changed = new Map<CommitFact, ChangedLines[]>();
  let isComplete = true;
  try {
    const leadIn = await findLeadIn(repository, chain, range(from, first), commits);
    await eachDiff(repository, chain, [...leadIn, ...range(first, chain.length)], (position, files) => {
      const [changes, commit] = [writers.replay(position, files), commits[position - first]];
      if (!commit) return;
      commit.linesAdded = codeLinesAddedBy(changes);
      commit.lines = sampleLines(files);
      const lines = commit.isFix ? findChangedLines(changes) : [];
      if (lines.some((file) => file.lines.some(({ writtenBy }) => recentWriter(commit, writtenBy, chain))))
        changed.set(commit, lines);
    });
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    isComplete = false;
  }
  await keepCodeLines(repository, [...changed.values()].flat());
  for (const [fix, files] of changed) fix.blame = assignBlame(fix, files, chain);
  for (const commit of commits) if (commit.isFix && commit.linesAdded === undefined) commit.unchecked = true;
  return isComplete;
}
