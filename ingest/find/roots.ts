// The roots to read, named by the user or discovered, and what is kept about each beside the facts in it.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { type Adapters, adapterFolders, isProjectFolder, type Root, type RootPath, type Scope } from "../../lib/model";
import { codeOf, DAY, onlyValue, UserError } from "../../lib/util";
import { findRepository } from "../git/locate";
import type { SourceType } from "./sources";

function resolvePath({ kind, path }: RootPath): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const fault = codeOf(error) === "ENOENT" ? "does not exist" : `cannot be opened (${codeOf(error)})`;
    throw new UserError(`The path "${path}", given for --${kind}, ${fault}.`);
  }
}

function resolveRoot(given: RootPath, adapters: Adapters): string {
  const path = resolvePath(given);
  if (isProjectFolder(given) && !statSync(path).isDirectory()) {
    throw new UserError(`The path "${given.path}", given for --${given.kind}, is not a folder.`);
  }
  if (given.kind === "workspace") return adapterFolders(adapters).includes(basename(path)) ? dirname(path) : path;
  if (given.kind !== "repo") return path;
  const repository = findRepository(path);
  if (!repository) throw new UserError(`The path "${given.path}", given for --repo, is not a git repository.`);
  return repository.root;
}

/** The sources that the user named, by their real paths. Null where none was named. */
export function givenRoots(given: RootPath[], adapters: Adapters): Scope {
  const roots = given.map((one) => ({ kind: one.kind, path: resolveRoot(one, adapters) }));
  return roots.length ? [...new Map(roots.map((root) => [`${root.kind} ${root.path}`, root])).values()] : null;
}

/** The only workspace or repository given with this root. A workspace is tied to its repository from that side. */
function findPair(root: RootPath, given: RootPath[]): string | null {
  const only = (kind: RootPath["kind"]) => onlyValue(given.filter((one) => one.kind === kind).map(({ path }) => path));
  if (root.kind === "workspace") return null;
  const hasWorkspaces = given.some(({ kind }) => kind === "workspace");
  return (root.kind === "repo" || hasWorkspaces ? only("workspace") : only("repo")) ?? null;
}

interface Reading {
  type: SourceType | undefined;
  /** As the last reading left it. */
  known: Root | undefined;
  scope: Scope;
  now: number;
}

/** What was written after the last read may have been deleted since. */
function findGaps(root: RootPath, { known, now, type }: Reading): Root["gaps"] {
  if (!known) return [];
  const days = now - known.readAt > DAY && type?.records.keptForDays?.(root.path);
  const to = days ? now - days * DAY : 0;
  return to > known.readAt ? [...known.gaps, { from: known.readAt, to }] : known.gaps;
}

export function rootAfterReading(root: RootPath & Pick<Root, "reaches" | "unreadable">, reading: Reading): Root {
  const { known, scope, now } = reading;
  return {
    kind: root.kind,
    path: root.path,
    readAt: now,
    reaches: [...new Set([...(known?.reaches ?? []), ...root.reaches])],
    unreadable: root.unreadable,
    pairedWith:
      (scope && findPair(root, scope)) ?? (scope?.length === 1 || !scope ? (known?.pairedWith ?? null) : null),
    gaps: findGaps(root, reading),
  };
}

export const existing = (roots: RootPath[]): RootPath[] =>
  roots.flatMap(({ kind, path }) => (existsSync(path) ? [{ kind, path: realpathSync.native(path) }] : []));

function nearest(folder: string, test: (folder: string) => boolean): string | undefined {
  if (test(folder)) return folder;
  return dirname(folder) === folder ? undefined : nearest(dirname(folder), test);
}

/** A framework's workspace can hold its repositories side by side. */
function listRepositories(workspace: string): string[] {
  try {
    const folders = readdirSync(workspace).map((name) => join(workspace, name));
    return folders.filter((folder) => existsSync(join(folder, ".git")));
  } catch {
    return [];
  }
}

/** The workspaces and repositories of the folders that agents worked in. */
export function findProjectFolders(folders: string[], { frameworks }: Adapters): RootPath[] {
  const markers = frameworks.flatMap(({ folder, marksWorkspace }) => (marksWorkspace && folder) || []);
  const isMarked = (folder: string) => markers.some((marker) => existsSync(join(folder, marker)));
  const [workspaces, repositories] = [new Set<string>(), new Set<string>()];
  const home = homedir();
  const addRepository = (folder: string) => {
    const root = findRepository(folder)?.root;
    // A home folder under version control is no project, and would swallow all that lie in it.
    if (root && root !== home) repositories.add(root);
    return root === home ? undefined : root;
  };
  const here = nearest(process.cwd(), isMarked);
  for (const folder of [...folders.filter(isAbsolute), ...(here ? [here] : [])]) {
    // A worktree is usually removed when its work is done, and what lay above it remains.
    const left = nearest(folder, existsSync) ?? folder;
    const root = addRepository(left) ?? (left === folder ? folder : undefined);
    const marked = nearest(root ?? left, isMarked);
    if (marked && marked !== home && !workspaces.has(marked)) listRepositories(marked).forEach(addRepository);
    for (const workspace of [root, marked]) if (workspace && workspace !== home) workspaces.add(workspace);
  }
  return existing([
    ...[...workspaces].map((path) => ({ kind: "workspace" as const, path })),
    ...[...repositories].map((path) => ({ kind: "repo" as const, path })),
  ]);
}
