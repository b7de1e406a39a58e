// Finds repositories, and notices their changes, without starting git: this runs before every report.

import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { hashOf } from "../../lib/util";
import { statsOf } from "../read/files";

export interface Repository {
  /** The main checkout, or the repository itself where it is bare. */
  root: string;
  /** The folder that all its worktrees share. */
  gitDir: string;
}

/** A folder named in a transcript may be gone, unreadable or no folder at all. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const textAt = (path: string) =>
  statsOf(path)?.isFile() ? orNothing(() => readFileSync(path, "utf8")) : undefined;
export const realPath = (path: string) => orNothing(() => realpathSync.native(path)) ?? path;

export const foldersIn = (path: string) =>
  (orNothing(() => readdirSync(path, { withFileTypes: true })) ?? [])
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(path, entry.name));

/** Where one of git's small files points, from the folder that holds it. */
function followPointer(file: string, pattern = /^(.+)/): string | undefined {
  const target = pattern.exec(textAt(file) ?? "")?.[1]?.trim();
  return target ? realPath(resolve(dirname(file), target)) : undefined;
}

const isGitDir = (path: string) => ["HEAD", "objects", "refs"].every((name) => statsOf(join(path, name)));

function findGitDir(checkout: string): string | undefined {
  const dotGit = join(checkout, ".git");
  return statsOf(dotGit)?.isDirectory() ? realPath(dotGit) : followPointer(dotGit, /^gitdir:(.+)/);
}

/** A submodule's config names its checkout. Any other lies around the git folder. */
function findMainCheckout(gitDir: string): string | undefined {
  if (findGitDir(dirname(gitDir)) === gitDir) return dirname(gitDir);
  const named = followPointer(join(gitDir, "config"), /^[ \t]*worktree = (.+)/m);
  return named && findGitDir(named) === gitDir ? named : undefined;
}

function repositoryAt(folder: string): Repository | undefined {
  const own = findGitDir(folder);
  const shared = own && followPointer(join(own, "commondir"));
  const gitDir = shared ?? own ?? folder;
  if (!isGitDir(gitDir)) return undefined;
  return { root: own && !shared ? folder : (findMainCheckout(gitDir) ?? gitDir), gitDir };
}

/** From any folder of a checkout, a worktree or a bare repository. */
export function findRepository(folder: string): Repository | null {
  for (let path = realPath(resolve(folder)); ; path = dirname(path)) {
    const repository = repositoryAt(path);
    if (repository || path === dirname(path)) return repository ?? null;
  }
}

export const worktreesOf = ({ gitDir }: Repository): string[] =>
  foldersIn(join(gitDir, "worktrees"))
    .flatMap((folder) => followPointer(join(folder, "gitdir")) ?? [])
    .map((dotGit) => dirname(dotGit));

export const shallowCommitsOf = ({ gitDir }: Repository): string => textAt(join(gitDir, "shallow")) ?? "";

/** Differs in a new clone, or in another repository that takes the folder: git writes this file once. */
export function instanceOf({ gitDir }: Repository): string {
  const stats = statsOf(join(gitDir, "description")) ?? statsOf(join(gitDir, "objects/info"));
  return `${stats?.ino} ${stats?.mtimeMs}`;
}

/** Raise it when the reader learns something: every repository is then read again. */
export const READER_VERSION = 4;

const WATCHED = ["HEAD", "config", "packed-refs", "reftable", "shallow", "worktrees", "objects/pack"];

/** Git moves a ref by renaming a file into place, so its folder shows the change and no ref needs reading. */
export function signRepository({ gitDir }: Repository): number {
  const refFolders = [join(gitDir, "refs/heads"), join(gitDir, "refs/remotes")];
  for (const folder of refFolders) refFolders.push(...foldersIn(folder));
  const stats = [...WATCHED.map((name) => join(gitDir, name)), ...refFolders].map(statsOf);
  return hashOf([READER_VERSION, ...stats.map((stat) => stat && `${stat.ino} ${stat.size} ${stat.mtimeMs}`)].join());
}
