import {
  type Adapters,
  type CommitFact,
  type Evidence,
  type Fact,
  type History,
  isProjectFolder,
  type ProjectRecords,
  type RecordedLaunch,
  type Source,
} from "../../model";
import { addTo, compareText, groupBy } from "../../util";
import { collectProjectIds, isOrigin, isPersonal, nameOfId, projectIdOf } from "./ids";
import { locateLaunches } from "./locate";

// Clones of one repository, here and on teammates' machines, have each read a part of its history.

const wasCompared = (commit: CommitFact | undefined) => commit?.linesAdded !== undefined && !commit.unchecked;

/** A shallow clone counts positions from where it is cut. Undefined where the two cannot be lined up. */
function offsetBetween(pool: History, known: Map<string, CommitFact>, clone: History): number | undefined {
  for (const { sha, position } of clone.commits) {
    const own = known.get(sha)?.position;
    if (own !== undefined && position !== undefined) return own - position;
  }
  return pool.origin && pool.origin === clone.origin && !pool.shallow && !clone.shallow ? 0 : undefined;
}

/** Adds what the clone has and the pool lacks. Where they disagree, the pool is right. False for another repository. */
function absorb(pool: History, clone: History): boolean {
  const known = new Map(pool.commits.map((commit) => [commit.sha, commit]));
  const offset = offsetBetween(pool, known, clone);
  if (offset === undefined) return pool.origin !== undefined && pool.origin === clone.origin;
  const taken = new Set(pool.commits.map(({ position }) => position));
  const isLandingFirst = (a: CommitFact, b: CommitFact) =>
    Number(a.position === undefined) - Number(b.position === undefined);
  for (const commit of clone.commits.toSorted(isLandingFirst)) {
    const position = commit.position === undefined ? undefined : commit.position + offset;
    const own = known.get(commit.sha);
    const fits = position === undefined ? known.has(commit.landedBy ?? "") : !taken.has(position);
    if (own ? !wasCompared(own) && wasCompared(commit) : fits) known.set(commit.sha, { ...commit, position });
  }
  pool.commits = [...known.values()];
  if (!known.has(clone.tip)) return true;
  // Fixes count as checked only over a stretch with no gap in it.
  const [from = Number.POSITIVE_INFINITY, reach = 0] = [pool.checkedFrom, clone.at];
  if (reach >= from && clone.checkedFrom !== undefined) pool.checkedFrom = Math.min(from, clone.checkedFrom);
  if (reach > (pool.at ?? 0)) [pool.tip, pool.at] = [clone.tip, reach];
  return true;
}

/** One history for each repository. The newest full clone leads. */
export function poolHistories(clones: History[]): History[] {
  const leadFirst = (a: History, b: History) =>
    Number(a.shallow ?? false) - Number(b.shallow ?? false) || (b.at ?? 0) - (a.at ?? 0) || compareText(a.tip, b.tip);
  const pools: History[] = [];
  for (const clone of clones.toSorted(leadFirst))
    if (!pools.some((pool) => absorb(pool, clone))) pools.push({ ...clone });
  return pools;
}

/** A fact of a workspace or repository, with where it is stored. */
interface StoredFact {
  fact: Fact;
  source: Source;
  key: string;
}

const byTime = (a: Fact, b: Fact) => (a.at ?? 0) - (b.at ?? 0);
const byTimeAndLine = (a: Fact & { order?: number }, b: Fact & { order?: number }) =>
  byTime(a, b) || (a.order ?? 0) - (b.order ?? 0);

function nameProject(aliases: string[], mainFolders: Set<string>, imported: Set<unknown>) {
  const origins = aliases.filter(isOrigin);
  const folder = aliases.find((alias) => mainFolders.has(alias)) ?? aliases.find((alias) => imported.has(alias));
  // A fork and its upstream go by the name that they share. Several repositories go by their workspace's.
  const sameName = origins.filter((origin) => nameOfId(origin) === nameOfId(folder ?? ""));
  const id = sameName[0] ?? origins[0] ?? folder ?? aliases[0] ?? "";
  const isSeveral = new Set(origins.map(nameOfId)).size > 1;
  return { id, name: nameOfId((isSeveral && folder) || id), aliases, origins };
}

/** A row is in every copy of its ledger: a second clone, a state branch, a teammate's share file. */
function withoutCopies(facts: StoredFact[]): StoredFact[] {
  const rows = new Set<string>();
  return facts.filter(({ fact, key }) => {
    if (!("via" in fact) || (fact.via !== "ledger" && fact.via !== "repair-loop")) return true;
    const row = fact.kind === "verdict" ? `${fact.item} ${key}` : key;
    return !rows.has(row) && rows.add(row);
  });
}

function sortRecords(stored: StoredFact[]) {
  const facts = withoutCopies(stored).map(({ fact }) => fact);
  const tables = stored.flatMap(({ fact, source }) =>
    fact.kind === "table" ? { ...fact, root: fact.project ? null : source.projectFolder } : [],
  );
  const histories = stored.flatMap(({ fact, source }) =>
    fact.kind === "history" ? { ...fact, commits: source.facts.filter((one) => one.kind === "commit") } : [],
  );
  return {
    readers: new Set(stored.map(({ source }) => source.reader)),
    tables: tables.sort(byTime),
    settings: facts.filter((fact) => fact.kind === "settings").sort(byTime),
    histories: poolHistories(histories),
    itemFacts: facts.filter((fact) => fact.kind === "item").sort(byTimeAndLine),
    verdictFacts: facts.filter((fact) => fact.kind === "verdict").sort(byTimeAndLine),
  };
}

/** Every project with its own records and its launches, which keep their order. */
export function findProjects(
  evidence: Evidence,
  launches: readonly RecordedLaunch[],
  adapters: Adapters,
): { readonly records: ProjectRecords; readonly launches: readonly RecordedLaunch[] }[] {
  const ids = collectProjectIds(evidence);
  const located = locateLaunches(launches, ids, evidence, adapters);
  const launchesBySet = groupBy(launches, (launch) => ids.find(located.get(launch) ?? ""));
  const sources = evidence.sources.filter(isProjectFolder);
  const sets = ids.sets();
  const factsBySet = new Map<string, StoredFact[]>();
  for (const source of sources) {
    for (const [index, fact] of source.facts.entries()) {
      if (fact.kind === "sighting" || fact.kind === "commit") continue;
      const id = projectIdOf(ids, fact, source);
      const owners = id ? [ids.find(id)] : isPersonal(fact) ? sets.keys() : [];
      for (const owner of owners) addTo(factsBySet, owner, { fact, source, key: source.factKeys[index] ?? "" });
    }
  }
  const mainFolders = new Set(evidence.roots.filter(isProjectFolder).map(({ path }) => ids.addFolder(path)));
  const imported = new Set(sources.map(({ facts }) => facts[0]?.project));
  return [...sets]
    .map(([set, aliases]) => ({
      records: { ...nameProject(aliases, mainFolders, imported), ...sortRecords(factsBySet.get(set) ?? []) },
      launches: launchesBySet.get(set) ?? [],
    }))
    .sort((a, b) => compareText(a.records.id, b.records.id));
}
