// Which project each launch worked in.

import {
  type Adapters,
  adapterFolders,
  type Evidence,
  isFromRoot,
  isProjectFolder,
  type RecordedLaunch,
  type Source,
} from "../../model";
import { normaliseOrigin } from "../../text/mentions";
import { dashed, findFirst, getOrCreate, groupBy, maxBy, onlyValue, plainPath } from "../../util";
import { CommitFinder } from "../commits/finder";
import { isOrigin, type ProjectIds, projectIdOf } from "./ids";

export const UNKNOWN_PROJECT = "unknown";

/** The launches of one session. */
type Session = RecordedLaunch[];

const isSession = (launch: RecordedLaunch) => launch.isSession;
const workingFolder = ({ sightings }: RecordedLaunch) => findFirst(sightings, ({ fact }) => fact.cwd);
const dashedFolder = ({ sightings, host }: RecordedLaunch) =>
  findFirst(sightings, ({ source }) => host.records.dashedFolderIn?.(source.path));

function recordedOrigin({ sightings }: RecordedLaunch): string | undefined {
  const origin = findFirst(sightings, ({ fact }) => fact.origin);
  return origin && normaliseOrigin(origin);
}

/** What a share file says, where this machine knows no better. An origin means the same on every machine. */
function importedProject({ sightings }: RecordedLaunch, ids: ProjectIds): string | undefined {
  const named = sightings.flatMap(({ fact }) => fact.project ?? []).sort();
  const id = named.find(isOrigin) ?? named[0];
  return id && ids.add(id);
}

/** A worktree inside a host's or a framework's folder counts as the checkout around it. */
function groupByFolder(sessions: Session[], adapters: Adapters): Map<string, RecordedLaunch[]> {
  const worktrees = adapterFolders(adapters).map((folder) => `/${folder}/worktrees/`);
  const checkoutOf = (path: string) => worktrees.reduce((rest, inside) => rest.split(inside)[0] ?? rest, path);
  const folderOf = (session: Session) => {
    const cwd = findFirst(session.filter(isSession), workingFolder) ?? findFirst(session, workingFolder);
    return cwd ? checkoutOf(plainPath(cwd)) : (findFirst(session, dashedFolder) ?? "");
  };
  return new Map([...groupBy(sessions, folderOf)].map(([folder, group]) => [folder, group.flat()]));
}

/** Not every host records an origin, but a pull request's address holds one. */
function projectOfPullRequests(group: RecordedLaunch[], ids: ProjectIds): string | undefined {
  const work = group.flatMap((launch) => launch.sightings.flatMap(({ fact }) => fact.work ?? []));
  const origin = onlyValue(work.flatMap(({ pr }) => pr?.repo ?? []));
  return origin && ids.has(origin) ? origin : undefined;
}

/** Whether these launches name an item that this project's own records know. */
function namesItemOf(group: RecordedLaunch[], project: string, ids: ProjectIds, { sources }: Evidence): boolean {
  const named = new Set(group.flatMap((launch) => launch.sightings.map(({ fact }) => fact.brief?.item?.toLowerCase())));
  return sources.some(
    ({ projectFolder, facts }) =>
      projectFolder &&
      ids.findFolder(projectFolder) === project &&
      facts.some((fact) => fact.kind === "item" && named.has(fact.id.toLowerCase())),
  );
}

/** By what a launch's own records say: the ledger that names it, the folder that it ran in, or its origin. */
function knownProjectFinder(ids: ProjectIds): (launch: RecordedLaunch) => string | undefined {
  const byCwd = new Map<string, string | null>();
  const byDashes = new Map([...ids.folders].map(([folder, id]) => [dashed(folder), id]));
  return (launch) => {
    const recorded = findFirst(launch.sightings, ({ fact, source }) =>
      fact.project ? null : projectIdOf(ids, fact, source),
    );
    if (recorded) return recorded;
    const [cwd, origin] = [workingFolder(launch), recordedOrigin(launch)];
    const holding = cwd
      ? getOrCreate(byCwd, cwd, () => ids.holding(cwd) ?? null)
      : byDashes.get(dashed(dashedFolder(launch) ?? ""));
    if (holding) return ids.tenantOf(holding, launch);
    return origin && ids.has(origin) ? origin : importedProject(launch, ids);
  };
}

/** The repository that holds most of a session's commits, whatever folder it ran in. */
function committedProjectFinder(ids: ProjectIds, { sources }: Evidence): (session: Session) => string | undefined {
  let finders: [project: string, finder: CommitFinder][] | undefined;
  const indexRepository = (source: Source): NonNullable<typeof finders> => {
    const commits = source.facts.filter((fact) => fact.kind === "commit");
    const project = commits[0] && projectIdOf(ids, commits[0], source);
    return project ? [[project, new CommitFinder(commits)]] : [];
  };
  return (session) => {
    finders ??= sources.filter(({ kind }) => kind === "repo").flatMap(indexRepository);
    const found = finders.flatMap(([project, finder]) =>
      session.flatMap(({ work }) => finder.find(work).map(() => project)),
    );
    return maxBy(groupBy(found, (project) => project).values(), (same) => same.length)?.[0];
  };
}

/** Gives each launch a project's id, and adds to `ids` the projects that only launches know. */
export function locateLaunches(
  launches: readonly RecordedLaunch[],
  ids: ProjectIds,
  evidence: Evidence,
  adapters: Adapters,
): Map<RecordedLaunch, string> {
  const located = new Map<RecordedLaunch, string>();
  const findKnown = knownProjectFinder(ids);
  const findCommitted = committedProjectFinder(ids, evidence);
  const [strays, placed]: [Session[], Session[]] = [[], []];
  for (const session of groupBy(launches, (launch) => launch.sessionId ?? launch).values()) {
    const known = session.map(findKnown);
    const shared = known[session.findIndex(isSession)] ?? known.find(Boolean) ?? findCommitted(session);
    for (const [index, launch] of session.entries()) if (shared) located.set(launch, known[index] ?? shared);
    (shared ? placed : strays).push(session);
  }
  if (!strays.length) return located;

  // A ledger knows sessions and not folders, so other sessions in the same folder follow those that it knows.
  const neighbours = groupByFolder(placed, adapters);
  const projectOf = (launch: RecordedLaunch) => ids.find(located.get(launch) ?? "");
  const hasTranscripts = ({ sightings }: RecordedLaunch) => sightings.some(({ source }) => !isProjectFolder(source));
  const withTranscripts = new Set(placed.flat().filter(hasTranscripts).map(projectOf));
  for (const [folder, group] of groupByFolder(strays, adapters)) {
    const sample = group[0]?.sightings[0]?.source;
    const pairedWith = findFirst(evidence.roots, (root) =>
      sample && isFromRoot(sample, root) ? root.pairedWith : null,
    );
    const paired = pairedWith && ids.findFolder(pairedWith);
    const isPaired = paired && (!folder || !withTranscripts.has(paired) || namesItemOf(group, paired, ids, evidence));
    const ofNeighbours = folder ? onlyValue(neighbours.get(folder)?.map(projectOf)) : undefined;
    const known = ofNeighbours ?? (isPaired ? paired : projectOfPullRequests(group, ids));
    const project = known ?? (folder ? ids.addFolder(folder) : ids.add(UNKNOWN_PROJECT));
    const origin = !known && folder && onlyValue(group.flatMap((launch) => recordedOrigin(launch) ?? []));
    if (origin) ids.join(project, origin);
    for (const launch of group) located.set(launch, project);
  }
  return located;
}
