// Which records the tombstones cover. `forget`, ingest and import all ask this.
import { isPresent } from "../collections";
import type { Source } from "../evidence";
import type { CommitFact, Decision } from "../facts/types";
import { hashOf } from "../hash";
import type { Project, Team } from "../team";
import { isWithin, type Period } from "../time";
import type { Response } from "../usage/response";
import { type Held, holdingsOf } from "./holdings";
import { coversIds, extentOf, itemHash, type Tombstone } from "./tombstone";
import { subjectFinder, Work } from "./work";

/** What goes from one source. */
export interface Removal {
  source: Source;
  keys: Set<string>;
  takes(response: Pick<Response, "lane" | "at">): boolean;
}

export interface Forgotten {
  work: Work;
  /** Those that go altogether. */
  projects: Set<Project>;
  removals: Removal[];
  takesDecision(decision: Decision): boolean;
}

function workUnder(team: Team, tombstones: Tombstone[], remembered: Set<number>): Work {
  const work = new Work(team);
  for (const tombstone of tombstones) work.addExtent(extentOf(tombstone));
  for (const item of team.items) {
    if (item.project.aliases.some((alias) => remembered.has(itemHash(alias, item.id)))) work.addItem(item);
  }
  for (const launch of team.launches) if (remembered.has(hashOf(launch.key))) work.launches.add(launch);
  return work;
}

const mayShowEscape = ({ isFix, reverts, fixes, regresses }: CommitFact) =>
  Boolean(isFix || reverts || fixes || regresses);

/** Without these, an item that stays would lose its merge or its escape, and could make a proposal look ready. */
function neededCommits(team: Team, work: Work): (commit: CommitFact, period: Period) => boolean {
  const kept = team.items.filter((item) => !work.items.has(item));
  const ofKept = new Set(kept.flatMap(({ merge }) => merge?.commits.map(({ sha }) => sha) ?? []));
  const commits = team.projects.flatMap(({ histories }) => histories.flatMap((history) => history.commits));
  const evidence = new Set(commits.filter(mayShowEscape).flatMap(({ sha, landedBy }) => [sha, landedBy]));
  return ({ sha }, period) => ofKept.has(sha) || (period.from > 0 && evidence.has(sha));
}

export function forgottenIn(team: Team, tombstones: Tombstone[]): Forgotten {
  const remembered = new Set(tombstones.flatMap((tombstone) => tombstone.work));
  const work = workUnder(team, tombstones, remembered);
  const [isNeeded, subjectOf] = [neededCommits(team, work), subjectFinder(team)];
  const goesWhole = (ids: string[]) => tombstones.some((tombstone) => !tombstone.period && coversIds(tombstone, ids));
  const projects = new Set(team.projects.filter(({ aliases }) => goesWhole(aliases)));
  const periodsOver = (ids: string[]) =>
    tombstones
      .filter((one) => coversIds(one, ids))
      .map(({ period }) => period)
      .filter(isPresent);
  const periods = new Map(
    [undefined, ...team.projects].map((project) => [project, periodsOver(project?.aliases ?? [])]),
  );

  function takesFact(held: Held): boolean {
    const { fact, project } = held;
    if (work.holds(held) || (project && projects.has(project))) return true;
    const within = periods.get(project)?.filter((period) => isWithin(fact.at, period)) ?? [];
    if (fact.kind === "commit") return within.some((period) => !isNeeded(fact, period));
    return fact.kind === "sighting" && !held.launch && within.length > 0;
  }

  function removalFrom([source, holdings]: [Source, Held[]]): Removal[] {
    const keys = new Set(holdings.filter(takesFact).map(({ key }) => key));
    const actors = new Map(holdings.map(({ key, project }) => [key, periods.get(project)]));
    // A launch that stays may hold copies of a forgotten one's responses, and would inherit them.
    const takes: Removal["takes"] = ({ lane, at }) =>
      keys.has(lane.actor) || (actors.get(lane.actor) ?? []).some((period) => isWithin(at || null, period));
    return keys.size || source.usage.some(takes) || source.shared.some(takes) ? [{ source, keys, takes }] : [];
  }

  function takesDecision(decision: Decision): boolean {
    const subject = subjectOf(decision);
    const hash = decision.kind === "link" ? hashOf(decision.launch) : itemHash(decision.project, decision.item);
    return work.holds(subject) || remembered.has(hash) || goesWhole(subject.project?.aliases ?? [decision.project]);
  }

  return { work, projects, removals: [...holdingsOf(team)].flatMap(removalFrom), takesDecision };
}
