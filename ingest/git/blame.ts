// Adds to new commits what only their diffs show: their size and, for a fix, who wrote the code lines that it changed.

import { ESCAPE_WINDOW } from "../../lib/derive/escapes/sign";
import type { CommitFact } from "../../lib/model/facts";
import { groupBy } from "../../lib/util/collections";
import { eachBlob } from "./blobs";
import { codeLinesOf } from "./code-lines";
import { eachDiff } from "./diffs";
import { generatedAmong } from "./generated";
import { leadInFor } from "./lead-in";
import type { Repository } from "./locate";
import type { Landing } from "./log";
import { GitFailure } from "./run";
import { type ChangedLines, changedLinesOf, codeLinesAddedBy, Writers } from "./writers";

const MOST_PLACES = 8;

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);

interface Place {
  path: string;
  index: number;
}

/** `path:12-14` for each run of lines. */
function placesOf(lines: Place[]): string[] {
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

function blameOf(fix: CommitFact, files: ChangedLines[], chain: Landing[]): CommitFact["blame"] {
  const lines = files.flatMap(({ path, lines }) => lines.map((line) => ({ path, ...line })));
  const by = [...groupBy(lines, ({ writtenBy }) => recentWriter(fix, writtenBy, chain))].flatMap(([sha, own]) =>
    sha ? { sha, lines: own.length, places: placesOf(own) } : [],
  );
  return by.length ? { lines: lines.length, by } : undefined;
}

/** Whether a line is inside a comment or a list of imports shows only in the whole file. */
async function keepCodeLines(repository: Repository, files: ChangedLines[]): Promise<void> {
  const generated = await generatedAmong(
    repository,
    files.map(({ path }) => path),
  );
  const blobs = files.map(({ blob }) => blob);
  return eachBlob(repository, blobs, (index, text) => {
    const file = files[index];
    if (!file) return;
    const isCode = generated.has(file.path) ? [] : codeLinesOf(file.path, text);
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
    const leadIn = await leadInFor(repository, chain, range(from, first), commits);
    await eachDiff(repository, chain, [...leadIn, ...range(first, chain.length)], (position, files) => {
      const [changes, commit] = [writers.replay(position, files), commits[position - first]];
      if (!commit) return;
      commit.linesAdded = codeLinesAddedBy(changes);
      const lines = commit.isFix ? changedLinesOf(changes) : [];
      if (lines.some((file) => file.lines.some(({ writtenBy }) => recentWriter(commit, writtenBy, chain))))
        changed.set(commit, lines);
    });
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    isComplete = false;
  }
  await keepCodeLines(repository, [...changed.values()].flat());
  for (const [fix, files] of changed) fix.blame = blameOf(fix, files, chain);
  for (const commit of commits) if (commit.isFix && commit.linesAdded === undefined) commit.unchecked = true;
  return isComplete;
}
