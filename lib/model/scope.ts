import { isInside } from "../util/paths";
import type { Root, Source } from "./evidence";

export type RootPath = Pick<Root, "kind" | "path">;

/** The roots that a report is limited to. Null: the whole store. */
export type Scope = RootPath[] | null;

export const isProjectFolder = ({ kind }: Pick<Root, "kind">): boolean => kind === "workspace" || kind === "repo";

export function isFromRoot(source: Pick<Source, "kind" | "path" | "projectFolder">, root: Root): boolean {
  if (source.kind !== root.kind) return false;
  if (isProjectFolder(root)) return source.projectFolder === root.path;
  return isInside(source.path, root.path) || root.reaches.some((target) => isInside(source.path, target));
}
