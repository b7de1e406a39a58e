// What a repository's own files say of its past, without starting git.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { latest, unique } from "../../lib/util";
import { statsOf } from "../read/files";
import { foldersIn, type Repository, textAt } from "./locate";

const ENTRY = /^[0-9a-f]+ (?<sha>[0-9a-f]+) .*?> (?<seconds>\d{1,10}) \S+(?:\t(?<message>.*))?$/gm;

const entriesOf = (path: string) =>
  [...(textAt(path) ?? "").matchAll(ENTRY)].map(({ groups: { sha = "", seconds, message = "" } = {} }) => ({
    sha,
    at: Number(seconds) * 1000,
    message,
  }));

/** When it was made or cloned, unless that entry has expired. */
export const createdAt = ({ gitDir }: Repository): number | undefined => entriesOf(join(gitDir, "logs/HEAD"))[0]?.at;

/** The commits that the remote's copy of a branch has stood at. */
export const remoteTipsOf = ({ gitDir }: Repository, branch: string): string[] =>
  entriesOf(join(gitDir, "logs/refs/remotes/origin", branch)).map(({ sha }) => sha);

/** The commits that a branch, here or on the remote, has stood at since a time. Oldest first. */
export function tipsOf({ gitDir }: Repository, branch: string, since: number): string[] {
  const entries = ["heads", "remotes/origin"].flatMap((refs) => entriesOf(join(gitDir, "logs/refs", refs, branch)));
  // An amend adds work, which must not seem to have landed before it was done.
  const wasAmended = (index: number) => entries[index + 1]?.message.startsWith("commit (amend)");
  const recent = entries.filter(({ at }, index) => at >= since && !wasAmended(index)).sort((a, b) => a.at - b.at);
  return unique(recent.map(({ sha }) => sha));
}

/** Whether the last fetch brought other branches and not this one. */
export function wasLeftOutOfFetch({ gitDir }: Repository, branch: string): boolean {
  const fetched = textAt(join(gitDir, "FETCH_HEAD")) ?? "";
  return fetched !== "" && !fetched.includes(`\tbranch '${branch}' of `);
}

const pathsUnder = (folder: string): string[] =>
  foldersIn(folder).flatMap((remote) =>
    readdirSync(remote, { recursive: true, encoding: "utf8" }).map((name) => join(remote, name)),
  );

/** A failed fetch leaves the file empty. */
function fetchedAt(folder: string): number | null {
  const stats = statsOf(join(folder, "FETCH_HEAD"));
  return stats?.size ? stats.mtimeMs : null;
}

/** Of any of its worktrees. Null where there was none. */
export const lastFetchOf = ({ gitDir }: Repository): number | null =>
  [gitDir, ...foldersIn(join(gitDir, "worktrees"))].map(fetchedAt).reduce(latest, null);

/** The last fetch, push or clone. Entries count and not their files' times, which `git gc` and copying renew. */
export function lastContactOf(repository: Repository): number {
  const { gitDir } = repository;
  const logged = pathsUnder(join(gitDir, "logs/refs/remotes")).map((path) => entriesOf(path).at(-1)?.at ?? null);
  const cloned = entriesOf(join(gitDir, "logs/HEAD")).find(({ message }) => message.startsWith("clone:"))?.at ?? null;
  const unlogged = () => (statsOf(join(gitDir, "reftable")) ?? statsOf(join(gitDir, "refs/remotes")))?.mtimeMs ?? 0;
  return Math.floor([...logged, cloned].reduce(latest, lastFetchOf(repository)) ?? unlogged());
}
