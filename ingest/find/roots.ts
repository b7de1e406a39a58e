// What is kept about each named or discovered root, beside the facts in it.

import type { Root, RootPath, Scope } from "../../lib/model";
import { DAY, onlyValue } from "../../lib/util";
import type { SourceType } from "./sources";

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
