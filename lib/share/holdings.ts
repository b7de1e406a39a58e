// The way back from the derived team to the facts that it was made of.
import { entryOf, firstOf } from "../collections";
import type { Source } from "../evidence";
import type { Fact } from "../facts/types";
import { pathAndAbove, plainPath } from "../paths";
import { folderId } from "../projects/places";
import type { Item, Launch, Project, Team } from "../team";

/** One stored fact, and what it is a record of. */
export interface Held {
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

export function itemFinder({ items }: Team): (project: Project | undefined, id: string) => Item | undefined {
  const byId = new Map(items.map((item) => [`${item.project.id} ${item.id.toLowerCase()}`, item]));
  return (project, id) => byId.get(`${project?.id} ${id.toLowerCase()}`);
}

function launchFinder({ launches }: Team): (source: Source, key: string, fact: Fact) => Launch | undefined {
  const bySighting = new Map<Source, Map<string, Launch>>();
  const bySession = new Map<string | undefined, Launch>();
  for (const launch of launches) {
    for (const { source, key } of launch.sightings) entryOf(bySighting, source, () => new Map()).set(key, launch);
    if (launch.sessionId && !bySession.has(launch.sessionId)) bySession.set(launch.sessionId, launch);
  }
  return (source, key, fact) =>
    fact.kind === "sighting" ? (bySighting.get(source)?.get(key) ?? bySession.get(fact.session)) : undefined;
}

function placeIdsOf(fact: Fact, { place }: Source): string[] {
  if (fact.project) return [fact.project];
  if (place) return "personal" in fact && fact.personal ? [] : [folderIdOf(place)];
  return fact.kind === "sighting" && fact.cwd ? [...pathAndAbove(plainPath(fact.cwd))].map(folderId) : [];
}

export function holdingsOf(team: Team): Map<Source, Held[]> {
  const [projects, launchOf, itemOf] = [projectsById(team), launchFinder(team), itemFinder(team)];
  const heldIn = (source: Source) =>
    source.facts.map((fact, index): Held => {
      const key = source.factKeys[index] ?? "";
      const launch = launchOf(source, key, fact);
      const project = launch?.project ?? firstOf(placeIdsOf(fact, source), (id) => projects.get(id));
      const itemId = fact.kind === "item" ? fact.id : fact.kind === "verdict" ? fact.item : undefined;
      return { key, fact, project, launch, item: itemId === undefined ? undefined : itemOf(project, itemId) };
    });
  return new Map(team.sources.map((source) => [source, heldIn(source)]));
}
