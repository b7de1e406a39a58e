// Which records the tombstones cover. `forget`, ingest and import all ask this.
import {
  type CommitFact,
  type Decision,
  type Filter,
  laterItems,
  type Project,
  type Response,
  type Source,
  type Team,
} from "../model";
import { plural } from "../text/format";
import { hashOf, isPresent, isWithin, type Period, unique } from "../util";
import { findOwners, type OwnedFact } from "./holdings";
import { Selection, subjectFinder } from "./selection";
import { coversIds, extentOf, itemHash, type Tombstone } from "./tombstone";

/** What goes from one source. */
export interface Removal {
  source: Source;
  keys: Set<string>;
  takes(response: Pick<Response, "producer" | "at">): boolean;
}

export interface Forgotten {
  selection: Selection;
  /** Those that go altogether. */
  projects: Set<Project>;
  removals: Removal[];
  takesDecision(decision: Decision): boolean;
}

function workUnder(team: Team, tombstones: Tombstone[], remembered: Set<number>): Selection {
  const selection = new Selection(team);
  for (const tombstone of tombstones) selection.addExtent(extentOf(tombstone));
  for (const item of team.items) {
    if (item.project.aliases.some((alias) => remembered.has(itemHash(alias, item.id)))) selection.addItem(item);
  }
  for (const launch of team.launches) if (remembered.has(hashOf(launch.key))) selection.launches.add(launch);
  return selection;
}

const mayShowEscape = ({ isFix, reverts, fixes, regresses }: CommitFact) =>
  Boolean(isFix || reverts || fixes || regresses);

/** Without these, an item that stays would lose its merge or its escape, and could make a proposal look ready. */
function neededCommits(team: Team, selection: Selection): (commit: CommitFact, period: Period) => boolean {
  const kept = team.items.filter((item) => !selection.items.has(item));
  const ofKept = new Set(kept.flatMap(({ merge }) => merge?.commits.map(({ sha }) => sha) ?? []));
  const commits = team.projects.flatMap(({ histories }) => histories.flatMap((history) => history.commits));
  const evidence = new Set(commits.filter(mayShowEscape).flatMap(({ sha, landedBy }) => [sha, landedBy]));
  return ({ sha }, period) => ofKept.has(sha) || (period.from > 0 && evidence.has(sha));
}

export function findForgotten(team: Team, tombstones: Tombstone[]): Forgotten {
  const remembered = new Set(tombstones.flatMap((tombstone) => tombstone.work));
  const selection = workUnder(team, tombstones, remembered);
  const [isNeeded, subjectOf] = [neededCommits(team, selection), subjectFinder(team)];
  const goesWhole = (ids: readonly string[]) =>
    tombstones.some((tombstone) => !tombstone.period && coversIds(tombstone, ids));
  const projects = new Set(team.projects.filter(({ aliases }) => goesWhole(aliases)));
  const periodsOver = (ids: readonly string[]) =>
    tombstones
      .filter((one) => coversIds(one, ids))
      .map(({ period }) => period)
      .filter(isPresent);
  const periods = new Map(
    [undefined, ...team.projects].map((project) => [project, periodsOver(project?.aliases ?? [])]),
  );

  function takesFact(owned: OwnedFact): boolean {
    const { fact, project } = owned;
    if (selection.holds(owned) || (project && projects.has(project))) return true;
    const within = periods.get(project)?.filter((period) => isWithin(fact.at, period)) ?? [];
    if (fact.kind === "commit") return within.some((period) => !isNeeded(fact, period));
    return fact.kind === "sighting" && !owned.launch && within.length > 0;
  }

  function removalFrom([source, ownedFacts]: [Source, OwnedFact[]]): Removal[] {
    const keys = new Set(ownedFacts.filter(takesFact).map(({ key }) => key));
    const actors = new Map(ownedFacts.map(({ key, project }) => [key, periods.get(project)]));
    // A launch that stays may hold copies of a forgotten one's responses, and would inherit them.
    const takes: Removal["takes"] = ({ producer, at }) =>
      keys.has(producer.actor) || (actors.get(producer.actor) ?? []).some((period) => isWithin(at || null, period));
    return keys.size || source.usage.some(takes) || source.shared.some(takes) ? [{ source, keys, takes }] : [];
  }

  function takesDecision(decision: Decision): boolean {
    const subject = subjectOf(decision);
    const hash = decision.kind === "link" ? hashOf(decision.launch) : itemHash(decision.project, decision.item);
    return (
      selection.holds(subject) || remembered.has(hash) || goesWhole(subject.project?.aliases ?? [decision.project])
    );
  }

  return { selection, projects, removals: [...findOwners(team)].flatMap(removalFrom), takesDecision };
}

/** Forgetting the item that shows an escape must not make its cause look clean. */
export function escapesToKeep(team: Team, { items: gone }: Selection, now: number) {
  const staying = team.items.filter((item) => !gone.has(item));
  return staying.flatMap((item) =>
    item.escapes
      .filter((found) => found.kind !== "recorded" && laterItems(team, item, [found]).some((later) => gone.has(later)))
      .map((found) => ({
        kind: "keep" as const,
        project: item.project.id,
        item: item.id,
        escape: found.ruling?.escape ?? found.id,
        escapeKind: found.kind,
        shownAt: found.at,
        at: now,
        reason: "The item that showed it was forgotten.",
      })),
  );
}

function extentInWords({ project, since, until }: Filter): string {
  const where = project ? [...new Set([project.id, ...project.origins])].join(" and ") : "every project";
  if (!since && !until) return `${where}, and all later work in it`;
  return `${where}, ${since ? `from ${since} ` : ""}up to ${until ?? "now"}`;
}

/** What `forget` is about to remove, a sentence to a line. */
export function previewForgetting(
  team: Team,
  filter: Filter,
  { selection, takesDecision }: Forgotten,
  decisions: Decision[],
): string[] {
  const counts = [
    plural(selection.items.size, "item"),
    plural(selection.launches.size, "launch", "launches"),
    plural(decisions.filter(takesDecision).length, "decision"),
  ];
  const keeping = unique(escapesToKeep(team, selection, 0).map(({ item }) => item));
  return [
    `This forgets ${extentInWords(filter)}: ${counts.join(", ")}.`,
    ...(filter.period ? ["An item with any activity in the period goes whole."] : []),
    ...keeping.map((id) => `${id} stays, and keeps the escape that a forgotten item shows.`),
    "It cannot be undone: no ingest or import brings it back, and the copies that upgrades made of the store are deleted.",
    "Transcripts, ledgers, repositories and share files stay as they are.",
  ];
}
