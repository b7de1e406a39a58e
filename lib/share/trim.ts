// Takes some parts out of a launch's records, and puts such records together again.
import { isWorkBranch } from "../derive/items/branches";
import {
  type Fact,
  gapsIn,
  isInSpans,
  itemNamed,
  joinSpans,
  type Launch,
  type Sighting,
  type Span,
  type Team,
  type Work,
} from "../model";
import { groupBy, isPresent, maxBy } from "../util";

/** Gives what stays of a fact, if anything does. */
export type Trimmer = (fact: Fact) => Fact | undefined;

const withGaps = (work: Work[], gaps: Span[]): Work[] => [
  ...work,
  ...gaps.map(({ from, to }): Work => ({ did: "gap", at: from, end: to })),
];

/** Its first prompt tells of its first part. What it was asked to run on holds for all of them. */
function withoutOpening({ brief, ...fact }: Sighting): Sighting {
  const { asked, reason, digest, warmup } = brief ?? {};
  return { ...fact, description: undefined, brief: brief && { asked, reason, digest, warmup } };
}

/**
 * Of the work in a gap, only what the other parts are judged by stays: when the turn began that they go on with, the
 * branch that they stand on, and when the default branch was pushed.
 */
export function trimmerOf(team: Team, launch: Launch, taken: readonly Span[]): Trimmer {
  const gaps = joinSpans([...taken, ...gapsIn(launch.work)]);
  const stays = ({ at }: { at?: number | null }) => !isInSpans(gaps, at ?? 0);
  const branches = new Set([
    ...launch.work.filter(stays).map(({ branch }) => branch),
    ...launch.parts.filter(stays).flatMap(({ project, itemId }) => itemNamed(team, project, itemId)?.branches ?? []),
  ]);
  const tellable = (branch?: string) =>
    branches.has(branch) || !isWorkBranch(branch, launch.project) ? branch : undefined;

  function trimWork(work: Work[], end = 0): Work[] {
    const lastOf = (kind: Work["did"], { to }: Span) => work.findLast(({ did, at = 0 }) => did === kind && at <= to);
    const setting = new Set(
      gaps.flatMap((gap) => (gap.to < end ? [lastOf("prompt", gap), lastOf("switch", gap)] : [])),
    );
    return work.flatMap((one) => {
      const { did, at, branch } = one;
      if (did === "gap") return [];
      if (stays(one)) return one;
      const isNeeded = setting.has(one) || (did === "push" && !isWorkBranch(branch, launch.project));
      return isNeeded ? { did, at, branch: tellable(branch) } : [];
    });
  }

  return (fact) => {
    if (fact.kind !== "sighting") return fact;
    const isEvent = fact.via === "hook" || !launch.sightings.some((own) => own.fact === fact);
    if (isEvent) return stays(fact) ? fact : undefined;
    return {
      ...(stays({ at: 0 }) ? fact : withoutOpening(fact)),
      branch: tellable(fact.branch),
      runs: fact.runs?.map((run) => (stays(run) ? run : { at: run.at, end: run.end })),
      work: withGaps(trimWork(fact.work ?? [], fact.end), gaps),
    };
  };
}

export const gapsOfFact = (fact: Fact | undefined): Span[] => (fact?.kind === "sighting" ? gapsIn(fact.work) : []);

/** For each moment, the fuller account. A transcript only grows, so that is also the later one. */
function fuller<Entry extends { at?: number; end?: number }>(...accounts: (Entry[] | undefined)[]): Entry[] {
  const moments = accounts.flatMap((entries = []) => [...groupBy(entries, ({ at = 0 }) => at)]);
  const weigh = ([at, entries]: [number, Entry[]]) =>
    Math.max(...entries.map(({ end = at }) => end - at)) + JSON.stringify(entries).length / 1e7;
  return [...groupBy(moments, ([at]) => at)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, versions]) => maxBy(versions, weigh)?.[1] ?? []);
}

/** Two shares of one record. It keeps a gap only where neither holds that time. */
export function joinTrimmed(earlier: Sighting, later: Sighting): Sighting {
  const end = Math.max(earlier.end ?? 0, later.end ?? 0);
  const lacking = (fact: Sighting) => [
    ...gapsIn(fact.work),
    ...(fact.end !== undefined && fact.end < end ? [{ from: fact.end + 1, to: end }] : []),
  ];
  const gaps = lacking(earlier)
    .flatMap((a) => lacking(later).map((b) => ({ from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) })))
    .filter(({ from, to }) => from <= to);
  const done = ({ work }: Sighting) => work?.filter(({ did }) => did !== "gap");
  const work = withGaps(fuller(done(earlier), done(later)), joinSpans(gaps));
  return {
    ...earlier,
    ...later,
    end: end || undefined,
    brief: [earlier.brief, later.brief].some(isPresent) ? { ...earlier.brief, ...later.brief } : undefined,
    runs: (earlier.runs ?? later.runs) && fuller(earlier.runs, later.runs),
    work: work.length ? work : undefined,
  };
}
