// From the commits that show an item to its merge and all the commits that are its work.

import type { CommitFact } from "../../model/facts";
import type { Merge, ReviewedItem } from "../../model/item";
import { firstOf, sumBy, unique } from "../../util/collections";
import { DAY } from "../../util/time";
import { type Commits, isPlain, wereRebasedTogether } from "./commits";
import { endOfSecond, type Match, startOf } from "./matches";

/** Whether another item is matched by this commit, or by one that it brought in. */
export type IsShared = (commit: CommitFact) => boolean;

/** Each of the unbroken series of first-parent commits that begins with the first. */
function firstRun(item: ReviewedItem, landings: CommitFact[], commits: Commits, isShared: IsShared): CommitFact[] {
  const own = new Set(landings);
  const latest = item.statedMerge?.at ?? Number.POSITIVE_INFINITY;
  const continues = (last: CommitFact, next: CommitFact) => {
    if (wereRebasedTogether(last, next)) return own.has(next) || (!isShared(next) && next.author === last.author);
    const blamesLast = next.fixes?.some((hash) => last.sha.startsWith(hash));
    const isRepair = commits.isRevert(next) || blamesLast || (next.isFix && next.at - last.at > DAY);
    return own.has(next) && isPlain(last) && isPlain(next) && !isRepair && next.at <= latest;
  };
  const run = landings.slice(0, 1);
  for (const last of run) {
    const next = commits.beside(last, 1);
    if (next && continues(last, next)) run.push(next);
  }
  return run;
}

/** A rebase or a fast-forward brings commits that do not name the item. They lie just below one that does. */
function unnamedBelow(first: CommitFact, since: number | null, commits: Commits, isShared: IsShared): CommitFact[] {
  const series = [first];
  for (const above of series) {
    const below = commits.beside(above, -1);
    if (!below || !isPlain(above) || !isPlain(below) || below.author !== above.author || isShared(below)) break;
    if (wereRebasedTogether(below, above) || (since !== null && endOfSecond(below) >= since)) series.push(below);
  }
  return series.slice(1);
}

const firstHeadAt = ({ verdicts }: ReviewedItem, commits: Commits) =>
  firstOf(verdicts, ({ head }) => commits.withHash(head)?.at) ?? null;

function commitsBehind({ commit, by }: Match, commits: Commits, isShared: IsShared): CommitFact[] {
  const around = commits.withHash(commit.mergedBy ?? commit.landedBy);
  if (!around || by === "pull-request" || by === "branch") return commits.within(commit);
  if (isShared(around)) return [commit];
  return [around, commit, ...commits.within(around).filter((one) => isPlain(one) && one.author === commit.author)];
}

export function mergeOf(item: ReviewedItem, matches: Match[], commits: Commits, isShared: IsShared): Merge | undefined {
  const landings = unique(matches.map(({ commit }) => commits.landingOf(commit))).sort(
    (a, b) => commits.positionOf(a) - commits.positionOf(b),
  );
  const planned = item.facts.some(({ via }) => via === "task") ? matches.filter(({ by }) => by === "hash") : [];
  const run = planned.length
    ? landings.filter((landing) => planned.some(({ commit }) => commits.landingOf(commit) === landing))
    : firstRun(item, landings, commits, isShared);
  const [first, merge] = [run[0], run.at(-1)];
  const foundBy = (planned[0] ?? matches.find(({ commit }) => commits.landingOf(commit) === first))?.by;
  if (!first || !merge || !foundBy) return undefined;

  // A later revert or fix often repeats the item's name, and is not its work.
  const own = matches.filter(({ commit, by }) => {
    const landing = commits.landingOf(commit);
    const isRepair = commits.isRevert(landing) || (by === "subject" && landing.isFix);
    return !isRepair || commits.positionOf(landing) <= commits.positionOf(merge);
  });
  const since = foundBy === "head" ? (startOf(item) ?? firstHeadAt(item, commits)) : null;
  const below = planned.length ? [] : unnamedBelow(first, since, commits, isShared);
  const landed = unique([...below, ...run, ...own.map(({ commit }) => commits.landingOf(commit))]);
  const isSized = landed.every((landing) => landing.linesAdded !== undefined && !isShared(landing));
  return {
    at: merge.at,
    foundBy,
    commit: merge,
    commits: unique([...landed, ...own.flatMap((match) => commitsBehind(match, commits, isShared))]),
    linesAdded: isSized ? sumBy(landed, (landing) => landing.linesAdded ?? 0) : null,
  };
}
