// The way back from the derived team to the facts that it was made of.

import { folderId } from "../derive/projects/ids";
import { type Fact, type Item, itemNamed, type Launch, type Project, type Source, type Team } from "../model";
import { findFirst, getOrCreate, pathAndAbove, plainPath } from "../util";

/** One stored fact, and what it is a record of. */
export interface OwnedFact {
  key: string;
  fact: Fact;
  project: Project | undefined;
  /** For a sighting of no launch, such as a rejected call, a launch of the same session. */
  launch: Launch | undefined;
  item: Item | undefined;
}

export const folderIdOf = (path: string): string => folderId(plainPath(path));

/** By any id that a project has gone by. */
export const projectsById = ({ projects }: Team): Map<string, Project> =>
  new Map(projects.flatMap((project) => project.aliases.map((alias) => [alias, project])));

function launchFinder({ launches }: Team): (source: Source, key: string, fact: Fact) => Launch | undefined {
  const bySighting = new Map<Source, Map<string, Launch>>();
  const bySession = new Map<string | undefined, Launch>();
  for (const launch of launches) {
    for (const { source, key } of launch.sightings) getOrCreate(bySighting, source, () => new Map()).set(key, launch);
    if (launch.sessionId && !bySession.has(launch.sessionId)) bySession.set(launch.sessionId, launch);
  }
  return (source, key, fact) =>
    fact.kind === "sighting" ? (bySighting.get(source)?.get(key) ?? bySession.get(fact.session)) : undefined;
}

function candidateProjectIds(fact: Fact, { projectFolder }: Source): string[] {
  if (fact.project) return [fact.project];
  if (projectFolder) return "personal" in fact && fact.personal ? [] : [folderIdOf(projectFolder)];
  return fact.kind === "sighting" && fact.cwd ? [...pathAndAbove(plainPath(fact.cwd))].map(folderId) : [];
}

export function findOwners(team: Team): Map<Source, OwnedFact[]> {
  const [projects, launchOf] = [projectsById(team), launchFinder(team)];
  const ownedIn = (source: Source) =>
    source.facts.map((fact, index): OwnedFact => {
      const key = source.factKeys[index] ?? "";
      const launch = launchOf(source, key, fact);
      const project = launch?.project ?? findFirst(candidateProjectIds(fact, source), (id) => projects.get(id));
      const itemId = fact.kind === "item" ? fact.id : fact.kind === "verdict" ? fact.item : undefined;
      return { key, fact, project, launch, item: itemNamed(team, project, itemId) };
    });
  return new Map(team.sources.map((source) => [source, ownedIn(source)]));
}
