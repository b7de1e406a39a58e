// Which project each launch worked in.
import { entryOf, firstOf, groupBy, soleOf } from "../collections";
import type { Evidence } from "../evidence";
import type { Seen } from "../launches/join";
import { plainPath } from "../paths";
import { isFromRoot, isPlace } from "../scope";
import { normaliseOrigin } from "../text/mentions";
import { isOrigin, type Places, placeOf } from "./places";

export const UNKNOWN_PROJECT = "unknown";
const WORKTREE = /\/\.(?:claude|wuwei|codex|cursor)\/worktrees\/.*/;
const CURSOR_FOLDER = /projects[\\/]([^\\/]+)[\\/]agent-transcripts/;

const dashed = (path: string) =>
  path
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "");
const cwdOf = (seen: Seen) => firstOf(seen.sightings, ({ fact }) => fact.cwd);

function originOf(seen: Seen): string | undefined {
  const origin = firstOf(seen.sightings, ({ fact }) => fact.origin);
  return origin && normaliseOrigin(origin);
}

/** Cursor records no folder but the name of its own: the path with dashes. */
const cursorFolderOf = (seen: Seen) =>
  firstOf(seen.sightings, ({ fact, source }) => (fact.host === "cursor" ? CURSOR_FOLDER.exec(source.path)?.[1] : null));

/** What a share file says, where this machine knows no better. An origin means the same on every machine. */
function importedPlaceOf(seen: Seen, places: Places): string | undefined {
  const ids = seen.sightings.flatMap(({ fact }) => fact.project ?? []).sort();
  const id = ids.find(isOrigin) ?? ids[0];
  return id && places.add(id);
}

/** Launches that no record ties to a known place, grouped by where their session ran. */
function strayGroups(sessions: Seen[][]): Map<string, Seen[]> {
  const folderOf = (session: Seen[]) => {
    const cwd = firstOf(session, (seen) => (seen.isSession ? cwdOf(seen) : null)) ?? firstOf(session, cwdOf);
    return cwd ? plainPath(cwd).replace(WORKTREE, "") : (firstOf(session, cursorFolderOf) ?? "");
  };
  return new Map([...groupBy(sessions, folderOf)].map(([folder, group]) => [folder, group.flat()]));
}

/** Claude Code records no origin, but a pull request's address holds one. */
function placeOfPullRequests(group: Seen[], places: Places): string | undefined {
  const work = group.flatMap((seen) => seen.sightings.flatMap(({ fact }) => fact.work ?? []));
  const origin = soleOf(work.flatMap(({ pr }) => pr?.repo ?? []));
  return origin && places.has(origin) ? origin : undefined;
}

/** Whether these launches name an item that this place's own records know. */
function namesItemOf(group: Seen[], place: string, places: Places, { sources }: Evidence): boolean {
  const named = new Set(group.flatMap((seen) => seen.sightings.map(({ fact }) => fact.brief?.item?.toLowerCase())));
  return sources.some(
    (source) =>
      source.place &&
      places.find(places.folders.get(plainPath(source.place)) ?? "") === place &&
      source.facts.some((fact) => fact.kind === "item" && named.has(fact.id.toLowerCase())),
  );
}

/** Gives each launch a place, adding the places that only launches know. */
export function locateLaunches(launches: Seen[], places: Places, evidence: Evidence): Map<Seen, string> {
  const located = new Map<Seen, string>();
  const byCwd = new Map<string, string | null>();
  const byDashes = new Map([...places.folders].map(([folder, id]) => [dashed(folder), id]));
  const knownPlaceOf = (seen: Seen) => {
    const recorded = firstOf(seen.sightings, ({ fact, source }) =>
      fact.project ? null : placeOf(places, fact, source),
    );
    if (recorded) return recorded;
    const [cwd, origin] = [cwdOf(seen), originOf(seen)];
    const holding = cwd
      ? entryOf(byCwd, cwd, () => places.holding(cwd) ?? null)
      : byDashes.get(dashed(cursorFolderOf(seen) ?? ""));
    return holding ?? (origin && places.has(origin) ? origin : importedPlaceOf(seen, places));
  };

  const strays: Seen[][] = [];
  const placed: Seen[][] = [];
  for (const session of groupBy(launches, (seen) => seen.session ?? seen).values()) {
    const known = session.map(knownPlaceOf);
    const shared = known[session.findIndex((seen) => seen.isSession)] ?? known.find(Boolean);
    for (const [index, seen] of session.entries()) if (shared) located.set(seen, known[index] ?? shared);
    (shared ? placed : strays).push(session);
  }
  if (!strays.length) return located;

  // A ledger knows sessions and not folders, so other sessions in the same folder follow those that it knows.
  const learnt = strayGroups(placed);
  const hasTranscripts = (seen: Seen) => seen.sightings.some(({ source }) => !isPlace(source));
  const matched = new Set(
    placed
      .flat()
      .filter(hasTranscripts)
      .map((seen) => places.find(located.get(seen) ?? "")),
  );
  for (const [folder, group] of strayGroups(strays)) {
    const sample = group[0]?.sightings[0]?.source;
    const pairedWith = firstOf(evidence.roots, (root) => (sample && isFromRoot(sample, root) ? root.pairedWith : null));
    const paired = pairedWith && places.find(places.folders.get(plainPath(pairedWith)) ?? "");
    const isPaired = paired && (!folder || !matched.has(paired) || namesItemOf(group, paired, places, evidence));
    const neighbours = folder
      ? soleOf(learnt.get(folder)?.map((seen) => places.find(located.get(seen) ?? "")))
      : undefined;
    const known = neighbours ?? (isPaired ? paired : placeOfPullRequests(group, places));
    const place = known ?? (folder ? places.addFolder(folder) : places.add(UNKNOWN_PROJECT));
    const origin = !known && folder && soleOf(group.flatMap((seen) => originOf(seen) ?? []));
    if (origin) places.join(place, origin);
    for (const seen of group) located.set(seen, place);
  }
  return located;
}
