// Everything that the store holds for one scope: the input of `deriveTeam`.

import { isInside } from "../util";
import type { Decision, Fact } from "./facts";
import type { Response, Usage } from "./usage/response";

/** The option that names such a source: a host's name, `hooks`, `workspace` or `repo`. */
export type SourceKind = string;

export interface Problem {
  /** Null where it concerns the whole file. */
  line: number | null;
  reason: string;
}

export interface Source {
  id: number;
  machine: string;
  kind: SourceKind;
  reader: string;
  /** In a teammate's source, a label with no folders of theirs. */
  path: string;
  /** The root folder of the workspace or repository that it belongs to. */
  projectFolder: string | null;
  readAt: number;
  skippedLines: number;
  problems: Problem[];
  facts: Fact[];
  /** The key of each fact, in the same order. */
  factKeys: string[];
  /** The sums of the responses that no other source holds. */
  usage: Usage[];
  /** The others, whose owner depends on which sources are in scope. */
  shared: Response[];
}

/** A folder or file that was named or discovered. */
export interface Root {
  kind: SourceKind;
  path: string;
  readAt: number;
  /** Real paths outside it that its symbolic links lead to. */
  reaches: string[];
  /** Folders in it that could not be listed, with the system's error code. */
  unreadable: { path: string; code: string }[];
  /** The only workspace or repository that was given with it. */
  pairedWith: string | null;
  /** Times whose transcripts the host may have deleted before they were read. */
  gaps: { from: number; to: number }[];
}

export interface Evidence {
  machine: string;
  roots: readonly Root[];
  sources: readonly Source[];
  decisions: readonly Decision[];
  /** By the clock, which decides whether a clone is out of touch. Absent: none is. */
  now?: number;
}

export type RootPath = Pick<Root, "kind" | "path">;

/** The roots that a report is limited to. Null: the whole store. */
export type Scope = RootPath[] | null;

export const isProjectFolder = ({ kind }: Pick<Root, "kind">): boolean => kind === "workspace" || kind === "repo";

export function isFromRoot(source: Pick<Source, "kind" | "path" | "projectFolder">, root: Root): boolean {
  if (source.kind !== root.kind) return false;
  if (isProjectFolder(root)) return source.projectFolder === root.path;
  return isInside(source.path, root.path) || root.reaches.some((target) => isInside(source.path, target));
}
