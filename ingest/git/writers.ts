// First-parent blame, kept up to date by replaying each commit's diff. `git blame` would need a process for each file
// of each fix, and would lose a line that a formatter wrapped or requoted.
import { codeLineJudge } from "./code-lines";
import { mayHoldCode } from "./code-paths";
import type { FileDiff } from "./diffs";
import { type Change, keepMoved } from "./moves";

type LineWriters = (number | undefined)[];

/** The lines of one file that a commit changed or deleted. */
export interface ChangedLines {
  path: string;
  blob: string;
  lines: { index: number; writtenBy: number | undefined }[];
}

function writersAfter(before: LineWriters, { hunks }: Change): LineWriters {
  const after: LineWriters = [];
  let next = 0;
  for (const { start, removed, added } of hunks) {
    while (next < start) after.push(before[next++]);
    for (const line of added) after.push(line.writtenBy);
    next += removed.length;
  }
  return after.concat(before.slice(next));
}

export class Writers {
  readonly #files = new Map<string, { blob: string | undefined; writers: LineWriters }>();

  /** A change that showed no lines, as in a file too large to compare, leaves the writers unknown. */
  #before({ oldPath, oldBlob }: FileDiff) {
    const known = oldPath === undefined ? undefined : this.#files.get(oldPath);
    return known && (oldBlob === undefined || oldBlob === known.blob) ? known : undefined;
  }

  /** Moves on to the commit at `position`, and returns its changes with each line's writer. */
  replay(position: number, files: FileDiff[]): Change[] {
    const changes = files.map((file): Change => {
      const writers = this.#before(file)?.writers ?? [];
      const hunks = file.hunks.map(({ start, removed, added }) => ({
        start,
        removed: removed.map((text, index) => ({ text, from: file.oldPath, writtenBy: writers[start + index] })),
        added: added.map((text) => ({ text, writtenBy: position })),
      }));
      return { file, hunks };
    });
    keepMoved(changes);
    const updated = changes.map((change) => {
      const before = this.#before(change.file);
      const blob = change.file.newBlob ?? before?.blob;
      return { path: change.file.newPath, blob, writers: writersAfter(before?.writers ?? [], change) };
    });
    for (const { oldPath } of files) if (oldPath) this.#files.delete(oldPath);
    for (const { path, ...file } of updated) if (path && file.writers.length) this.#files.set(path, file);
    return changes;
  }
}

/** Each file that took lines from another, by a rename or a move, with that other. */
export function* findTransfers(changes: Change[]): Generator<[to: string, from: string]> {
  for (const { file, hunks } of changes) {
    const to = file.newPath;
    if (!to) continue;
    if (file.oldPath && file.oldPath !== to) yield [to, file.oldPath];
    for (const { added } of hunks) for (const { from } of added) if (from && from !== to) yield [to, from];
  }
}

export function findChangedLines(changes: Change[]): ChangedLines[] {
  return changes.flatMap(({ file: { oldPath: path, oldBlob: blob }, hunks }) => {
    const lines = hunks.flatMap(({ start, removed }) =>
      removed.flatMap(({ isKept, writtenBy }, index) => (isKept ? [] : { index: start + index, writtenBy })),
    );
    return path && blob && lines.length && mayHoldCode(path) ? { path, blob, lines } : [];
  });
}

/** Judged from each hunk alone, which is close enough for a size. */
export function codeLinesAddedBy(changes: Change[]): number {
  let count = 0;
  for (const { file, hunks } of changes) {
    if (!file.newPath || !mayHoldCode(file.newPath)) continue;
    for (const { added } of hunks) {
      const isCode = codeLineJudge(file.newPath);
      for (const line of added) if (isCode(line.text) && !line.isKept) count++;
    }
  }
  return count;
}
