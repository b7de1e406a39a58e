// What a share file holds.

import { isPersonal } from "../derive/projects/ids";
import { UNKNOWN_PROJECT } from "../derive/projects/locate";
import type { Decision, Fact, Filter, Project, Source, Team } from "../model";
import { laterItems } from "../model";
import { findOwners, type OwnedFact } from "./holdings";
import { portableDecision, portableFact } from "./portable";
import { Selection, subjectFinder } from "./selection";

export interface Chosen {
  selection: Selection;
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
  const selection = new Selection(team);
  selection.addExtent({ covers, period });
  // A later item that shows an escape goes along, or its cause would arrive looking clean.
  for (const item of selection.items)
    for (const later of laterItems(team, item, item.escapes)) selection.addItem(later);

  // History and tables go whole: a period's items are judged by what came before and after them.
  const isWanted = (owned: OwnedFact) =>
    period && ["sighting", "item", "verdict"].includes(owned.fact.kind)
      ? selection.holds(owned)
      : covers(owned.project);

  function portableForms(owned: OwnedFact): [string, Fact][] {
    const { key, fact, project } = owned;
    if (isPersonal(fact) && !fact.project) {
      // It holds in this machine's projects, and not in all of the teammate's.
      return team.projects.filter(covers).map((one) => [`${key} ${one.id}`, portableFact(fact, one, home)]);
    }
    // Left without a project, it can still be placed by a teammate's records of the same launch.
    return isWanted(owned)
      ? [[key, portableFact(fact, project?.id === UNKNOWN_PROJECT ? undefined : project, home)]]
      : [];
  }

  const subjectOf = subjectFinder(team);
  return {
    selection,
    facts: new Map(
      [...findOwners(team)].map(([source, ownedFacts]) => [source, new Map(ownedFacts.flatMap(portableForms))]),
    ),
    decisions: decisions.flatMap((decision) => {
      const subject = subjectOf(decision);
      const isOurs = period ? selection.holds(subject) : subject.project && covers(subject.project);
      return isOurs ? [portableDecision(decision, subject.project, home)] : [];
    }),
  };
}
