// What a share file holds.
import type { Source } from "../evidence";
import type { Decision, Fact } from "../facts/types";
import type { Filter } from "../filter";
import { UNKNOWN_PROJECT } from "../projects/locate";
import { isPersonal } from "../projects/places";
import type { Project, Team } from "../team";
import { type Held, holdingsOf } from "./holdings";
import { portableDecision, portableFact } from "./portable";
import { subjectFinder, Work } from "./work";

export interface Chosen {
  work: Work;
  /** Portable, by their keys. */
  facts: Map<Source, Map<string, Fact>>;
  decisions: Decision[];
}

export function chooseShare(
  team: Team,
  decisions: Decision[],
  { project: only, period }: Filter,
  home: string,
): Chosen {
  const covers = (project: Project | undefined) => !only || project === only;
  const work = new Work(team);
  work.addExtent({ covers, period });
  // A later item that shows an escape goes along, or its cause would arrive looking clean.
  for (const { escapes } of work.items) for (const { laterItem } of escapes) if (laterItem) work.addItem(laterItem);

  // History and tables go whole: a period's items are judged by what came before and after them.
  const isWanted = (held: Held) =>
    period && ["sighting", "item", "verdict"].includes(held.fact.kind) ? work.holds(held) : covers(held.project);

  function portableForms(held: Held): [string, Fact][] {
    const { key, fact, project } = held;
    if (isPersonal(fact) && !fact.project) {
      // It holds in this machine's projects, and not in all of the teammate's.
      return team.projects.filter(covers).map((one) => [`${key} ${one.id}`, portableFact(fact, one, home)]);
    }
    // Left without a project, it can still be placed by a teammate's records of the same launch.
    return isWanted(held)
      ? [[key, portableFact(fact, project?.id === UNKNOWN_PROJECT ? undefined : project, home)]]
      : [];
  }

  const subjectOf = subjectFinder(team);
  return {
    work,
    facts: new Map(
      [...holdingsOf(team)].map(([source, holdings]) => [source, new Map(holdings.flatMap(portableForms))]),
    ),
    decisions: decisions.flatMap((decision) => {
      const subject = subjectOf(decision);
      const isOurs = period ? work.holds(subject) : subject.project && covers(subject.project);
      return isOurs ? [portableDecision(decision, subject.project, home)] : [];
    }),
  };
}
