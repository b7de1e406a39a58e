// Blame, kept up to date by replaying each commit's diff. `git blame` would need a process for each file
// of each fix, and would lose a line that a formatter wrapped or requoted.
import { getOrCreate } from "../../lib/util";
import { codeLineJudge } from "./code-lines";
import { mayHoldCode } from "./code-paths";
import type { FileDiff } from "./diffs";
import type { Step } from "./layout";
import { type Change, keepMoved, type Line, type Writer } from "./moves";

/** A file's lines from its top, in runs by one writer. The writers of any lines after them are unknown. */
type Runs = { writer: Writer | undefined; count: number }[];

/** The lines of one file that a commit changed or deleted. */
export interface ChangedLines {
  path: string;
  blob: string;
  lines: (Line & { index: number; innerSha?: string })[];
}

/** Goes through a file's lines from its top. */
class Cursor {
  readonly #runs: Runs;
  #run = 0;
  /** The number of lines above the present run. */
  #above = 0;

  constructor(runs: Runs = []) {
    this.#runs = runs;
  }

  /** The run that holds the line, which is not above the one asked for before. */
  runAt(line: number): Runs[number] | undefined {
    for (let run = this.#runs[this.#run]; run; run = this.#runs[++this.#run]) {
      if (line < this.#above + run.count) return run;
      this.#above += run.count;
    }
    return undefined;
  }

  /** Adds the lines from `from` up to `to`, or to the last one known. */
  copy(from: number, to: number, add: (writer: Writer | undefined, count: number) => void): void {
    for (let line = from; line < to; ) {
      const run = this.runAt(line);
      if (!run && to === Infinity) return;
      const end = run ? Math.min(to, this.#above + run.count) : to;
      add(run?.writer, end - line);
      line = end;
    }
  }
}

/** `inherited`: the writers of the new file's lines, where another step has made the same file. */
function runsAfter(before: Runs | undefined, { hunks }: Change, inherited: Runs | undefined): Runs {
  const runs: Runs = [];
  const [old, others] = [new Cursor(before), inherited && new Cursor(inherited)];
  let [next, length] = [0, 0];
  const add = (writer: Writer | undefined, count: number) => {
    const last = runs.at(-1);
    if (last && last.writer === writer) last.count += count;
    else runs.push({ writer, count });
    length += count;
  };
  for (const { start, removed, added } of hunks) {
    old.copy(next, start, add);
    if (others) others.copy(length, length + added.length, add);
    else for (const line of added) add(line.writtenBy, 1);
    next = start + removed.length;
  }
  old.copy(next, Infinity, add);
  return runs;
}

/** Every line has all its fields from the start, which keeps the code that reads them fast. */
const newLine = (text: string, writtenBy: Writer | undefined, from?: string): Line => ({
  text,
  writtenBy,
  from,
  isKept: false,
  key: undefined,
});

export class Writers {
  /** By path and blob, because each side of a merge has its own version of a file. */
  readonly #files = new Map<string, Map<string, Runs>>();

  #version(path: string | undefined, blob: string | undefined): Runs | undefined {
    return this.#files.get(path ?? "")?.get(blob ?? "");
  }

  /** Returns the step's changes with each line's writer. A file too large to compare leaves its writers unknown. */
  replay(step: Step, files: FileDiff[]): Change[] {
    const befores = files.map((file) => this.#version(file.oldPath, file.oldBlob));
    const changes = files.map((file, index): Change => {
      const [before, writtenBy] = [new Cursor(befores[index]), { step, path: file.newPath ?? "" }];
      const hunks = file.hunks.map(({ start, removed, added }) => ({
        start,
        removed: removed.map((text, line) => newLine(text, before.runAt(start + line)?.writer, file.oldPath)),
        added: added.map((text) => newLine(text, writtenBy)),
      }));
      return { file, hunks };
    });
    keepMoved(changes);
    for (const [index, change] of changes.entries()) {
      const { oldPath, newPath, newBlob } = change.file;
      if (!newPath) continue;
      const versions = getOrCreate(this.#files, newPath, () => new Map());
      if (!newBlob) for (const [blob, runs] of this.#files.get(oldPath ?? "") ?? []) versions.set(blob, runs);
      if (!newBlob || !change.hunks.length) continue;
      const known = versions.get(newBlob);
      // Against its second parent a merge seems to write all that the first side did, which is known already.
      if (step.isSecondSide && known) continue;
      versions.set(newBlob, runsAfter(befores[index], change, step.inherits ? (known ?? []) : undefined));
    }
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
      removed.flatMap((line, index) => (line.isKept ? [] : { ...line, index: start + index })),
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
