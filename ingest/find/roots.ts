// What is kept about each named or discovered root, beside the facts in it.

import type { Root } from "../../lib/model/evidence";
import type { RootPath, Scope } from "../../lib/model/scope";
import { soleOf } from "../../lib/util/collections";
import { DAY } from "../../lib/util/time";
import { LOG_SOURCES } from "./sources";

/** The only workspace or repository given with this root. A workspace is tied to its repository from that side. */
function pairOf(root: RootPath, given: RootPath[]): string | null {
  const only = (kind: RootPath["kind"]) => soleOf(given.filter((one) => one.kind === kind).map(({ path }) => path));
  if (root.kind === "workspace") return null;
  const hasWorkspaces = given.some(({ kind }) => kind === "workspace");
  return (root.kind === "repo" || hasWorkspaces ? only("workspace") : only("repo")) ?? null;
}

/** What was written after the last read may have been deleted since. */
function gapsOf(root: RootPath, known: Root | undefined, now: number): Root["gaps"] {
  if (!known) return [];
  const days = now - known.readAt > DAY && LOG_SOURCES.find(({ kind }) => kind === root.kind)?.keptForDays?.(root.path);
  const to = days ? now - days * DAY : 0;
  return to > known.readAt ? [...known.gaps, { from: known.readAt, to }] : known.gaps;
}

export function rootAfterReading(
  root: RootPath & Pick<Root, "reaches" | "unreadable">,
  { known, scope, now }: { known: Root | undefined; scope: Scope; now: number },
): Root {
  return {
    kind: root.kind,
    path: root.path,
    readAt: now,
    reaches: [...new Set([...(known?.reaches ?? []), ...root.reaches])],
    unreadable: root.unreadable,
    pairedWith: (scope && pairOf(root, scope)) ?? (scope?.length === 1 || !scope ? (known?.pairedWith ?? null) : null),
    gaps: gapsOf(root, known, now),
  };
}
