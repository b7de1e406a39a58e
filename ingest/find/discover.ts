// Where records are looked for when no source is named.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import type { Adapters, RootPath } from "../../lib/model";
import { findRepository } from "../git/locate";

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
