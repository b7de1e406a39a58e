// What a share file holds.

import { isPersonal } from "../derive/projects/ids";
import { UNKNOWN_PROJECT } from "../derive/projects/locate";
import {
  type Decision,
  type Fact,
  type Filter,
  type Item,
  laterItems,
  NO_FILTER,
  type Project,
  type Source,
  type Team,
} from "../model";
import { makeProposals } from "../reports/rule/proposals";
import { normaliseOrigin } from "../text/mentions";
import { commitDigest } from "../text/secrets";
import { isWithin } from "../util";
import { findOwners, type OwnedFact } from "./holdings";
import { partsUnder, Selection, type Subject, subjectFinder } from "./selection";
import { trimmerOf } from "./trim";

// Facts and decisions as they may leave this machine.

const ANYONES_HOME = /(?:(?<![\w.-])\/(?:home|Users)|\b[A-Z]:[\\/]{1,2}Users)[\\/]{1,2}[^\s\\/]+/gi;
const FREE_TEXT = new Set(["description", "reason", "title", "subject", "label"]);
const LEAVES_WORKSPACE = /^[\\/]|^[a-z]:|(?:^|[\\/])\.\.[\\/]/i;

/** A path would lead discovery, or an export, to a folder that someone else chose. So import drops them too. */
export function withoutPaths<Value>(value: Value): Value {
  const isPath = (key: string, field: unknown) =>
    key === "cwd" || key === "worktrees" || (key === "file" && LEAVES_WORKSPACE.test(String(field)));
  return JSON.parse(JSON.stringify(value, (key, field) => (isPath(key, field) ? undefined : field))) as Value;
}

/** People and agents write paths into descriptions, titles and reasons. */
function withoutHomes<Value>(value: Value, home: string): Value {
  const hide = (text: string) => (home.length > 1 ? text.replaceAll(home, "~") : text).replace(ANYONES_HOME, "~");
  const replacer = (key: string, field: unknown) =>
    FREE_TEXT.has(key) && typeof field === "string" ? hide(field) : field;
  return JSON.parse(JSON.stringify(value, replacer)) as Value;
}

export function portableFact(fact: Fact, project: Project | undefined, home: string): Fact {
  const portable = { ...withoutHomes(withoutPaths(fact), home), project: project?.id };
  if (portable.kind === "commit" && fact.kind === "commit" && portable.subject !== fact.subject) {
    portable.digest = commitDigest(fact);
  }
  if (portable.kind === "place") portable.origins = project?.origins.slice();
  // As a host records it, an origin can be a folder or hold a password.
  if (portable.kind === "sighting" && portable.origin) portable.origin = normaliseOrigin(portable.origin);
  return portable;
}

/** Under its project's present id, since the older ones are folders of this machine. */
export const portableDecision = (decision: Decision, project: Project | undefined, home: string): Decision => ({
  ...withoutHomes(decision, home),
  project: project?.id ?? decision.project,
});

export interface Chosen {
  selection: Selection;
  /** Portable, by their keys. */
  facts: Map<Source, Map<string, Fact>>;
  decisions: Decision[];
}

/**
 * Items from outside the period whose escapes show in it, or hold up a step down that its items count towards.
 * Other escapes stay behind: without the clean items around them, they would overstate their setting's rate.
 */
function escapedItems(team: Team, filter: Filter, selection: Selection): Item[] {
  const { project, period } = filter;
  const shown = team.items.filter(
    (item) => (!project || item.project === project) && item.escapes.some(({ at }) => isWithin(at, period)),
  );
  const heldUp = [filter, { ...NO_FILTER, project }]
    .flatMap((days) => makeProposals(team, days))
    .filter(({ direction, counted }) => direction === "down" && counted.some(({ item }) => selection.items.has(item)));
  return [...shown, ...heldUp.flatMap(({ liveEscapes }) => liveEscapes.map(({ item }) => item))];
}

export function chooseShare(team: Team, decisions: Decision[], filter: Filter, home: string): Chosen {
  const { project: only, period } = filter;
  const covers = (project: Project | undefined) => !only || project === only;
  const selection = new Selection(team);
  selection.addExtent({ covers, period });
  for (const item of period ? escapedItems(team, filter, selection) : []) selection.addItem(item);
  // A later item that shows an escape goes along, or its cause would arrive looking clean.
  for (const item of selection.items)
    for (const later of laterItems(team, item, item.escapes)) selection.addItem(later);

  // History and tables go whole: a period's items are judged by what came before and after them.
  const isWanted = (owned: OwnedFact) =>
    period && ["sighting", "item", "verdict"].includes(owned.fact.kind)
      ? selection.holds(owned)
      : covers(owned.project);

  const trimmers = new Map(
    [...selection.launches]
      .filter((launch) => !selection.holdsAll(launch))
      .map((launch) => [launch, trimmerOf(team, launch, selection.spansOf(launch, { chosen: false }))]),
  );

  function portableForms(owned: OwnedFact): [string, Fact][] {
    const { key, fact, project } = owned;
    // Settings that only this machine's sessions read would pass for the project's.
    if (fact.kind === "settings" && (fact.personal || fact.local)) return [];
    if (isPersonal(fact) && !fact.project) {
      // It holds in this machine's projects, and not in all of the teammate's.
      return team.projects.filter(covers).map((one) => [`${key} ${one.id}`, portableFact(fact, one, home)]);
    }
    const trim = owned.launch && trimmers.get(owned.launch);
    const shared = isWanted(owned) && (trim ? trim(fact) : fact);
    // Left without a project, it can still be placed by a teammate's records of the same launch.
    return shared ? [[key, portableFact(shared, project?.id === UNKNOWN_PROJECT ? undefined : project, home)]] : [];
  }

  const isChosen = (decision: Decision, subject: Subject) =>
    decision.kind === "link" && subject.launch
      ? partsUnder(subject.launch, decision).some((part) => selection.parts.has(part))
      : selection.holds(subject);

  const subjectOf = subjectFinder(team);
  return {
    selection,
    facts: new Map(
      [...findOwners(team)].map(([source, ownedFacts]) => [source, new Map(ownedFacts.flatMap(portableForms))]),
    ),
    decisions: decisions.flatMap((decision) => {
      const subject = subjectOf(decision);
      const isOurs = period ? isChosen(decision, subject) : subject.project && covers(subject.project);
      return isOurs ? [portableDecision(decision, subject.project, home)] : [];
    }),
  };
}
