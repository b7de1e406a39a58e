// Which records the tombstones cover. `forget`, ingest and import all ask this.

import { ownWork } from "../derive/items/steps";
import {
  type CommitFact,
  type Decision,
  type Fact,
  type Filter,
  isInSpans,
  joinSpans,
  type Launch,
  laterItems,
  type Project,
  type Response,
  type Source,
  type Team,
  type Work,
} from "../model";
import { plural } from "../text/format";
import { groupBy, hashOf, isPresent, isWithin, type Period, unique } from "../util";
import { findOwners, type OwnedFact } from "./holdings";
import { partsUnder, Selection, subjectFinder } from "./selection";
import { commitsOf, coversIds, extentOf, itemHash, type Tombstone } from "./tombstone";
import { gapsOfFact, type Trimmer, trimmerOf } from "./trim";

/** What goes from one source. */
export interface Removal {
  source: Source;
  keys: Set<string>;
  /** What stays of the facts that lose only some of their content, by key. */
  trimmed: Map<string, Fact>;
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
  for (const launch of team.launches)
    for (const part of remembered.has(hashOf(launch.key)) ? launch.parts : []) selection.addPart(part);
  return selection;
}

const mayShowEscape = ({ isFix, reverts, fixes, regresses }: CommitFact) =>
  Boolean(isFix || reverts || fixes || regresses);

/** Without these, an item that stays would lose its merge or its escape, and could make a proposal look ready. */
function neededCommits(team: Team, ofKept: Set<string>): (commit: CommitFact, period: Period) => boolean {
  const commits = team.projects.flatMap(({ histories }) => histories.flatMap((history) => history.commits));
  const evidence = new Set(commits.filter(mayShowEscape).flatMap(({ sha, landedBy }) => [sha, landedBy]));
  return ({ sha }, period) => ofKept.has(sha) || (period.from > 0 && evidence.has(sha));
}

/** A fix also holds hashes of the lines that it changed, which are the blamed commit's. */
function withoutLineHashes(commit: CommitFact, loses: (sha: string) => boolean): CommitFact {
  const { sha, lines, blame } = commit;
  if (![commit, ...(blame?.by ?? [])].some((one) => loses(one.sha))) return commit;
  return {
    ...commit,
    lines: loses(sha) ? undefined : lines,
    blame: blame && { ...blame, by: blame.by.map((one) => (loses(one.sha) ? { ...one, sample: undefined } : one)) },
  };
}

/** The launches that lose parts, each with its trimmer, or with null where nothing of it stays. */
function findCutLaunches(team: Team, tombstones: Tombstone[], selection: Selection): Map<Launch, Trimmer | null> {
  const remembered = groupBy(
    tombstones.flatMap(({ parts = [] }) => parts),
    ({ launch }) => launch,
  );
  const cuts = new Map<Launch, Trimmer | null>();
  for (const launch of team.launches) {
    const spans = joinSpans([
      ...(remembered.get(hashOf(launch.key)) ?? []),
      ...selection.spansOf(launch, { chosen: true }),
    ]);
    const isAll = selection.holdsAll(launch) || spans.some(({ from, to }) => !from && to >= (launch.end ?? 0));
    if (isAll || spans.length) cuts.set(launch, isAll ? null : trimmerOf(team, launch, spans));
  }
  return cuts;
}

function afterCut({ fact, launch }: OwnedFact, cuts: Map<Launch, Trimmer | null>): Fact | undefined {
  return launch && cuts.has(launch) ? cuts.get(launch)?.(fact) : fact;
}

function findRemovals(
  team: Team,
  remainderOf: (owned: OwnedFact) => Fact | undefined,
  periodsOf: (project: Project | undefined) => Period[],
): Removal[] {
  return [...findOwners(team)].flatMap(([source, ownedFacts]) => {
    const [keys, trimmed] = [new Set<string>(), new Map<string, Fact>()];
    const actors = new Map<string, (at: number) => boolean>();
    for (const owned of ownedFacts) {
      const rest = remainderOf(owned);
      if (!rest) keys.add(owned.key);
      else if (rest !== owned.fact && JSON.stringify(rest) !== JSON.stringify(owned.fact)) trimmed.set(owned.key, rest);
      const [gaps, periods] = [gapsOfFact(rest), periodsOf(owned.project)];
      // A launch that stays may hold copies of a forgotten one's responses, and would inherit them.
      actors.set(owned.key, (at) => !rest || isInSpans(gaps, at) || periods.some((one) => isWithin(at || null, one)));
    }
    const takes: Removal["takes"] = ({ producer, at }) => actors.get(producer.actor)?.(at) ?? false;
    const isTouched = keys.size || trimmed.size || source.usage.some(takes) || source.shared.some(takes);
    return isTouched ? [{ source, keys, trimmed, takes }] : [];
  });
}

/**
 * The forgotten parts that were read again. They go before anything else is judged: with their commits gone, they would
 * pass for the work that led up to the next item, and take that along.
 */
export function findReturnedParts(team: Team, tombstones: Tombstone[]): Removal[] {
  const cuts = findCutLaunches(team, tombstones, new Selection(team));
  return cuts.size
    ? findRemovals(
        team,
        (owned) => afterCut(owned, cuts),
        () => [],
      )
    : [];
}

export function findForgotten(team: Team, tombstones: Tombstone[]): Forgotten {
  const remembered = new Set(tombstones.flatMap((tombstone) => tombstone.work));
  const selection = workUnder(team, tombstones, remembered);
  const ofKept = new Set(team.items.filter((item) => !selection.items.has(item)).flatMap(commitsOf));
  const cuts = findCutLaunches(team, tombstones, selection);
  const [isNeeded, subjectOf] = [neededCommits(team, ofKept), subjectFinder(team)];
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
    const { fact, project, launch } = owned;
    const isWhole = launch && cuts.has(launch) ? !cuts.get(launch) : selection.holds(owned);
    if (isWhole || (project && projects.has(project))) return true;
    const within = periods.get(project)?.filter((period) => isWithin(fact.at, period)) ?? [];
    if (fact.kind === "commit") return within.some((period) => !isNeeded(fact, period));
    return fact.kind === "sighting" && !owned.launch && within.length > 0;
  }

  const periodsOf = (project: Project | undefined) => periods.get(project) ?? [];

  /** A commit that stays as evidence needs no hashes of its lines, nor does a fork need those of its origin's edits. */
  function remainderOf(owned: OwnedFact): Fact | undefined {
    const fact = takesFact(owned) ? undefined : afterCut(owned, cuts);
    const isGone = (at?: number) => periodsOf(owned.project).some((period) => isWithin(at, period));
    if (fact?.kind === "commit") {
      const loses = (sha: string) => !ofKept.has(sha) && (isGone(fact.at) || remembered.has(hashOf(sha)));
      return withoutLineHashes(fact, loses);
    }
    if (fact?.kind !== "sighting" || !owned.launch?.isSession || !fact.work?.some(({ at }) => isGone(at))) return fact;
    const begunAt = ownWork(owned.launch).find(({ did }) => did === "prompt")?.at ?? 0;
    const isCopied = ({ did, at = begunAt }: Work) => ["edit", "commit"].includes(did) && at < begunAt && isGone(at);
    return { ...fact, work: fact.work.filter((one) => !isCopied(one)) };
  }

  function takesDecision(decision: Decision): boolean {
    const subject = subjectOf(decision);
    const hash = decision.kind === "link" ? hashOf(decision.launch) : itemHash(decision.project, decision.item);
    const { launch } = subject;
    const isChosen =
      decision.kind === "link" && launch && cuts.has(launch)
        ? partsUnder(launch, decision).every((part) => selection.parts.has(part))
        : selection.holds(subject);
    return isChosen || remembered.has(hash) || goesWhole(subject.project?.aliases ?? [decision.project]);
  }

  return { selection, projects, removals: findRemovals(team, remainderOf, periodsOf), takesDecision };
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
    ...(filter.period ? ["An item with any activity in the period goes whole. A session's other items stay."] : []),
    ...keeping.map((id) => `${id} stays, and keeps the escape that a forgotten item shows.`),
    "It cannot be undone: no ingest or import brings it back, and the copies that upgrades made of the store are deleted.",
    "Transcripts, ledgers, repositories and share files stay as they are.",
  ];
}
