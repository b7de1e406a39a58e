import type { Evidence, Source } from "../../model/evidence";
import type { CommitFact, Fact, HistoryFact } from "../../model/facts";
import { isProjectFolder } from "../../model/scope";
import type { Project } from "../../model/team";
import { compareText } from "../../util/collections";
import { pooledHistories } from "./clones";
import { isOrigin, isPersonal, nameOfId, type ProjectIds, projectIdOf } from "./ids";

const byTime = (a: Fact, b: Fact) => (a.at ?? 0) - (b.at ?? 0);
const byTimeAndLine = (a: Fact & { order?: number }, b: Fact & { order?: number }) =>
  byTime(a, b) || (a.order ?? 0) - (b.order ?? 0);

function emptyProject(aliases: string[], mainFolders: Set<string>, imported: Set<unknown>): Project {
  const origins = aliases.filter(isOrigin);
  const folder = aliases.find((alias) => mainFolders.has(alias)) ?? aliases.find((alias) => imported.has(alias));
  // A fork and its upstream go by the name that they share. Several repositories go by their workspace's.
  const sameName = origins.filter((origin) => nameOfId(origin) === nameOfId(folder ?? ""));
  const id = sameName[0] ?? origins[0] ?? folder ?? aliases[0] ?? "";
  const isSeveral = new Set(origins.map(nameOfId)).size > 1;
  const name = nameOfId((isSeveral && folder) || id);
  return {
    id,
    name,
    aliases,
    origins,
    frameworks: [],
    tables: [],
    settings: [],
    histories: [],
    itemFacts: [],
    verdictFacts: [],
  };
}

function addFact(project: Project, fact: Fact, source: Source): void {
  if (fact.kind === "item") project.itemFacts.push(fact);
  else if (fact.kind === "verdict") project.verdictFacts.push(fact);
  else if (fact.kind === "settings") project.settings.push(fact);
  else if (fact.kind === "table") project.tables.push({ ...fact, root: fact.project ? null : source.projectFolder });
}

/** Every place as a project with its own records, and the way from any place's id to its project. */
export function projectsOf(
  ids: ProjectIds,
  { sources, roots }: Evidence,
): { projects: Project[]; projectAt(id: string): Project } {
  const mainFolders = new Set(roots.filter(isProjectFolder).map(({ path }) => ids.addFolder(path)));
  const imported = new Set(sources.filter(isProjectFolder).map(({ facts }) => facts[0]?.project));
  const byPlace = new Map([...ids.sets()].map(([id, aliases]) => [id, emptyProject(aliases, mainFolders, imported)]));
  const projectAt = (id: string) => byPlace.get(ids.find(id)) as Project;
  const projects = [...byPlace.values()].sort((a, b) => compareText(a.id, b.id));
  // A row is in every copy of its ledger: a second clone, a state branch, a teammate's share file.
  const seen = new Map(projects.map((project) => [project, new Set<string>()]));
  for (const source of sources.filter(isProjectFolder)) {
    const history = source.facts.find((fact): fact is HistoryFact => fact.kind === "history");
    const place = history && projectIdOf(ids, history, source);
    if (history && place) {
      const commits = source.facts.filter((fact): fact is CommitFact => fact.kind === "commit");
      projectAt(place).histories.push({ ...history, commits });
      continue;
    }
    for (const [index, fact] of source.facts.entries()) {
      if (fact.kind === "sighting") continue;
      const id = projectIdOf(ids, fact, source);
      for (const project of id ? [projectAt(id)] : isPersonal(fact) ? projects : []) {
        const keys =
          "via" in fact && (fact.via === "ledger" || fact.via === "repair-loop") ? seen.get(project) : undefined;
        const key = fact.kind === "verdict" ? `${fact.item} ${source.factKeys[index]}` : (source.factKeys[index] ?? "");
        if (!keys?.has(key)) addFact(project, fact, source);
        keys?.add(key);
      }
    }
  }
  for (const project of projects) {
    project.itemFacts.sort(byTimeAndLine);
    project.verdictFacts.sort(byTimeAndLine);
    project.tables.sort(byTime);
    project.settings.sort(byTime);
    project.histories = pooledHistories(project.histories);
  }
  return { projects, projectAt };
}
