// What each of many commits changed, from one git process.
import type { CommitFact } from "../../lib/model";
import { hashLines, SAMPLE_SIZES, takeSample } from "../../lib/text/line-sample";
import { mayHoldCode } from "./code-paths";
import type { Repository } from "./locate";
import { gitRecords, runGit } from "./run";

export interface Hunk {
  /** How many lines of the old file lie before it. */
  start: number;
  removed: string[];
  added: string[];
}

export interface FileDiff {
  /** Absent where the file is new, and where it was deleted. */
  oldPath?: string;
  newPath?: string;
  /** Absent where the content is the same. */
  oldBlob?: string;
  newBlob?: string;
  /** Empty where neither path may hold code. Lines have one character for each byte. */
  hunks: Hunk[];
  /** Every line that it adds, code or not. */
  added: string[];
}

const HEADER = /^(?:(?<from>--- |rename from )|\+\+\+ |rename to )"?(?<path>[^\t]*?)"?\t?$/;
const BLOBS = /^index ([0-9a-f]+)\.\.([0-9a-f]+)/;
const HUNK = /^@@ -(\d+)(,0 )?/;
const COMMIT = /^[0-9a-f]{40,64}$/;

/** It is also a copy: a slice that is kept would hold a whole chunk of git's output in memory. */
const decoded = (bytes: string) => Buffer.from(bytes, "latin1").toString();

function readHeader(line: string, file: FileDiff): void {
  const blobs = BLOBS.exec(line);
  if (blobs) [file.oldBlob, file.newBlob] = blobs.slice(1).map(decoded);
  const { from, path } = HEADER.exec(line)?.groups ?? {};
  if (path && path !== "/dev/null") file[from ? "oldPath" : "newPath"] = decoded(path);
}

const holdsCode = ({ oldPath, newPath }: FileDiff) => [oldPath, newPath].some((path) => path && mayHoldCode(path));

interface Compared {
  sha: string;
  parent: string | undefined;
}

const MOST_PATH_CHARACTERS = 16_000;
/** Git quoted it, or it is no UTF-8, so it would name no file. */
const INEXACT_PATH = /[\\\uFFFD]/;

/** Whether git can be given these paths on its command line. */
export const canLimitTo = (paths: string[]): boolean =>
  paths.join().length <= MOST_PATH_CHARACTERS && !paths.some((path) => INEXACT_PATH.test(path));

const inputFor = (commits: Compared[]) => commits.map(({ sha, parent = "" }) => `${sha} ${parent}`.trim());

/** Those that change any of the paths. */
export async function touching<One extends Compared>(repository: Repository, commits: One[], paths: string[]) {
  const call = { input: inputFor(commits) };
  const shas = new Set(
    await gitRecords(repository, ["diff-tree", "--stdin", "--root", "-r", "-s", "--", ...paths], call),
  );
  return commits.filter(({ sha }) => shas.has(sha));
}

/** Calls `onCommit` for each, in order, with all its files or those of `paths`. Throws at the first that git cannot show. */
export async function eachDiff<One extends Compared>(
  repository: Repository,
  commits: One[],
  onCommit: (commit: One, files: FileDiff[]) => void,
  paths: string[] = [],
): Promise<void> {
  if (!commits.length) return;
  let shown = 0;
  let files: FileDiff[] = [];
  let file: FileDiff | undefined;
  let hunk: Hunk | undefined;
  let isInHeader = false;
  function finishCommit(): void {
    const commit = commits[shown - 1];
    if (commit) onCommit(commit, files);
  }

  function read(line: string): void {
    if (!isInHeader && line[0] === "+") {
      const text = line.slice(1);
      hunk?.added.push(text);
      file?.added.push(text);
    } else if (!isInHeader && line[0] === "-") hunk?.removed.push(line.slice(1));
    else if (file && line[0] === "@") {
      const [, first, removesNothing] = HUNK.exec(line) ?? [];
      const isWanted = isInHeader ? holdsCode(file) : hunk !== undefined;
      hunk = isWanted ? { start: Number(first) - (removesNothing ? 0 : 1), removed: [], added: [] } : undefined;
      if (hunk) file.hunks.push(hunk);
      isInHeader = false;
    } else if (line.startsWith("diff ")) {
      [file, hunk, isInHeader] = [{ hunks: [], added: [] }, undefined, true];
      files.push(file);
    } else if (COMMIT.test(line)) {
      finishCommit();
      [shown, files, file] = [shown + 1, [], undefined];
    } else if (file && isInHeader) readHeader(line, file);
  }

  const input = inputFor(commits);
  const options = ["--stdin", "--always", "--root", "-r", "-p", "-U0", "-M", "--full-index", "--no-prefix"];
  const safeguards = ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules"];
  await runGit(repository, ["diff-tree", ...options, ...safeguards, "--", ...paths], read, {
    input,
    encoding: "latin1",
  });
  finishCommit();
}

/** A line of a diff as an agent wrote it. */
export const asText = (line: string): string => (/[\x80-\xff]/.test(line) ? decoded(line) : line);

/** For telling which agent's edits a commit holds. */
export function sampleLines(files: FileDiff[]): CommitFact["lines"] {
  // This runs for every added line of a history, and `flatMap` is slow.
  const all: number[] = [];
  for (const { newPath = "", added } of files) for (const hash of hashLines(newPath, added.map(asText))) all.push(hash);
  const hashes = takeSample(all, all.length);
  return hashes.length ? { count: hashes.length, sample: hashes.slice(0, SAMPLE_SIZES.commit) } : undefined;
}
