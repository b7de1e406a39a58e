import {
  type Adapters,
  type Evidence,
  type Fact,
  isProjectFolder,
  type ProjectRecords,
  type RecordedLaunch,
  type Source,
} from "../../model";
import { addTo, compareText, groupBy, unique } from "../../util";
import { poolHistories } from "./clones";
import { historyIn, joinMoved } from "./histories";
import { collectProjectIds, isOrigin, isPersonal, nameOfId, projectIdOf } from "./ids";
import { locateLaunches } from "./locate";

/** A fact of a workspace or repository, with where it is stored. */
interface StoredFact {
  fact: Fact;
  source: Source;
  key: string;
}

const byTime = (a: Fact, b: Fact) => (a.at ?? 0) - (b.at ?? 0);
const byTimeAndLine = (a: Fact & { order?: number }, b: Fact & { order?: number }) =>
  byTime(a, b) || (a.order ?? 0) - (b.order ?? 0);

/** Rulings of earlier versions name a project by the last two parts of its address, which several can share. */
function shortIdsOf(origin: string): string[] {
  const parts = origin.split("/");
  return parts.length > 2 ? [parts.slice(-2).join("/"), `_git/${parts.at(-1)}`] : [];
}

function nameProject(aliases: string[], mainFolders: Set<string>, imported: Set<unknown>, former: Set<string>) {
  const origins = aliases.filter(isOrigin);
  const present = origins.some((origin) => !former.has(origin)) ? origins.filter((one) => !former.has(one)) : origins;
  const folder = aliases.find((alias) => mainFolders.has(alias)) ?? aliases.find((alias) => imported.has(alias));
  // A fork and its upstream go by the name that they share. Several repositories go by their workspace's.
  const sameName = present.filter((origin) => nameOfId(origin) === nameOfId(folder ?? ""));
  const id = sameName[0] ?? present[0] ?? folder ?? aliases[0] ?? "";
  const isSeveral = new Set(present.map(nameOfId)).size > 1;
  return {
    id,
    name: nameOfId((isSeveral && folder) || id),
    aliases: unique([...aliases, ...origins.flatMap(shortIdsOf)]),
    origins,
  };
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

function sortRecords(stored: StoredFact[], now: number | undefined) {
  const facts = withoutCopies(stored).map(({ fact }) => fact);
  const tables = stored.flatMap(({ fact, source }) =>
    fact.kind === "table" ? { ...fact, root: fact.project ? null : source.projectFolder } : [],
  );
  const histories = stored.flatMap(({ fact, source }) => (fact.kind === "history" ? historyIn(source, fact, now) : []));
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
  joinMoved(ids, evidence.sources);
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
      records: {
        ...nameProject(aliases, mainFolders, imported, ids.formerOrigins),
        ...sortRecords(factsBySet.get(set) ?? [], evidence.now),
      },
      launches: launchesBySet.get(set) ?? [],
    }))
    .sort((a, b) => compareText(a.records.id, b.records.id));
}
