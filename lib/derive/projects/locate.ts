// Which project each launch worked in.

import type { Evidence } from "../../model/evidence";
import { isFromRoot, isProjectFolder } from "../../model/scope";
import { normaliseOrigin } from "../../text/mentions";
import { entryOf, firstOf, groupBy, soleOf } from "../../util/collections";
import { plainPath } from "../../util/paths";
import type { JoinedLaunch } from "../launches/join";
import { isOrigin, type ProjectIds, projectIdOf } from "./ids";

export const UNKNOWN_PROJECT = "unknown";
const WORKTREE = /\/\.(?:claude|wuwei|codex|cursor)\/worktrees\/.*/;
const CURSOR_FOLDER = /projects[\\/]([^\\/]+)[\\/]agent-transcripts/;

const dashed = (path: string) =>
  path
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "");
const cwdOf = (launch: JoinedLaunch) => firstOf(launch.sightings, ({ fact }) => fact.cwd);

function originOf(launch: JoinedLaunch): string | undefined {
  const origin = firstOf(launch.sightings, ({ fact }) => fact.origin);
  return origin && normaliseOrigin(origin);
}

/** Cursor records no folder but the name of its own: the path with dashes. */
const cursorFolderOf = (launch: JoinedLaunch) =>
  firstOf(launch.sightings, ({ fact, source }) =>
    fact.host === "cursor" ? CURSOR_FOLDER.exec(source.path)?.[1] : null,
  );

/** What a share file says, where this machine knows no better. An origin means the same on every machine. */
function importedPlaceOf(launch: JoinedLaunch, ids: ProjectIds): string | undefined {
  const named = launch.sightings.flatMap(({ fact }) => fact.project ?? []).sort();
  const id = named.find(isOrigin) ?? named[0];
  return id && ids.add(id);
}

/** Launches that no record ties to a known place, grouped by where their session ran. */
function strayGroups(sessions: JoinedLaunch[][]): Map<string, JoinedLaunch[]> {
  const folderOf = (session: JoinedLaunch[]) => {
    const cwd = firstOf(session, (launch) => (launch.isSession ? cwdOf(launch) : null)) ?? firstOf(session, cwdOf);
    return cwd ? plainPath(cwd).replace(WORKTREE, "") : (firstOf(session, cursorFolderOf) ?? "");
  };
  return new Map([...groupBy(sessions, folderOf)].map(([folder, group]) => [folder, group.flat()]));
}

/** Claude Code records no origin, but a pull request's address holds one. */
function placeOfPullRequests(group: JoinedLaunch[], ids: ProjectIds): string | undefined {
  const work = group.flatMap((launch) => launch.sightings.flatMap(({ fact }) => fact.work ?? []));
  const origin = soleOf(work.flatMap(({ pr }) => pr?.repo ?? []));
  return origin && ids.has(origin) ? origin : undefined;
}

/** Whether these launches name an item that this place's own records know. */
function namesItemOf(group: JoinedLaunch[], place: string, ids: ProjectIds, { sources }: Evidence): boolean {
  const named = new Set(group.flatMap((launch) => launch.sightings.map(({ fact }) => fact.brief?.item?.toLowerCase())));
  return sources.some(
    (source) =>
      source.projectFolder &&
      ids.find(ids.folders.get(plainPath(source.projectFolder)) ?? "") === place &&
      source.facts.some((fact) => fact.kind === "item" && named.has(fact.id.toLowerCase())),
  );
}

/** Gives each launch a place, adding the ids that only launches know. */
export function locateLaunches(
  launches: JoinedLaunch[],
  ids: ProjectIds,
  evidence: Evidence,
): Map<JoinedLaunch, string> {
  const located = new Map<JoinedLaunch, string>();
  const byCwd = new Map<string, string | null>();
  const byDashes = new Map([...ids.folders].map(([folder, id]) => [dashed(folder), id]));
  const knownPlaceOf = (launch: JoinedLaunch) => {
    const recorded = firstOf(launch.sightings, ({ fact, source }) =>
      fact.project ? null : projectIdOf(ids, fact, source),
    );
    if (recorded) return recorded;
    const [cwd, origin] = [cwdOf(launch), originOf(launch)];
    const holding = cwd
      ? entryOf(byCwd, cwd, () => ids.holding(cwd) ?? null)
      : byDashes.get(dashed(cursorFolderOf(launch) ?? ""));
    return holding ?? (origin && ids.has(origin) ? origin : importedPlaceOf(launch, ids));
  };

  const strays: JoinedLaunch[][] = [];
  const placed: JoinedLaunch[][] = [];
  for (const session of groupBy(launches, (launch) => launch.session ?? launch).values()) {
    const known = session.map(knownPlaceOf);
    const shared = known[session.findIndex((launch) => launch.isSession)] ?? known.find(Boolean);
    for (const [index, launch] of session.entries()) if (shared) located.set(launch, known[index] ?? shared);
    (shared ? placed : strays).push(session);
  }
  if (!strays.length) return located;

  // A ledger knows sessions and not folders, so other sessions in the same folder follow those that it knows.
  const learnt = strayGroups(placed);
  const hasTranscripts = (launch: JoinedLaunch) => launch.sightings.some(({ source }) => !isProjectFolder(source));
  const matched = new Set(
    placed
      .flat()
      .filter(hasTranscripts)
      .map((launch) => ids.find(located.get(launch) ?? "")),
  );
  for (const [folder, group] of strayGroups(strays)) {
    const sample = group[0]?.sightings[0]?.source;
    const pairedWith = firstOf(evidence.roots, (root) => (sample && isFromRoot(sample, root) ? root.pairedWith : null));
    const paired = pairedWith && ids.find(ids.folders.get(plainPath(pairedWith)) ?? "");
    const isPaired = paired && (!folder || !matched.has(paired) || namesItemOf(group, paired, ids, evidence));
    const neighbours = folder
      ? soleOf(learnt.get(folder)?.map((launch) => ids.find(located.get(launch) ?? "")))
      : undefined;
    const known = neighbours ?? (isPaired ? paired : placeOfPullRequests(group, ids));
    const place = known ?? (folder ? ids.addFolder(folder) : ids.add(UNKNOWN_PROJECT));
    const origin = !known && folder && soleOf(group.flatMap((launch) => originOf(launch) ?? []));
    if (origin) ids.join(place, origin);
    for (const launch of group) located.set(launch, place);
  }
  return located;
}
