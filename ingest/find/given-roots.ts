import { realpathSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Adapters, RootPath, Scope } from "../../lib/model";
import { adapterFolders, isProjectFolder } from "../../lib/model";
import { codeOf, UserError } from "../../lib/util";
import { findRepository } from "../git/locate";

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
