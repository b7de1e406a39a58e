// Clones of one repository, here and on teammates' machines, have each shown a part of its history. So has one clone
// at different times. What any of them showed stays.

import type { CommitFact, History } from "../../model";
import { addTo, compareText, groupBy, unique } from "../../util";

/** What a rebase leaves of a commit. A stored subject may be masked, and its title's hash is not. */
export const likenessOf = ({ author, authoredAt, at, title, subject }: CommitFact) =>
  `${author} ${authoredAt ?? at} ${title ?? subject}`;

/** For each of the other's commits, the same one in the lead: by hash, or as a rebase made it anew. */
function findCounterparts(lead: History, other: History): Map<CommitFact, CommitFact> {
  const byHash = new Map(lead.commits.map((commit) => [commit.sha, commit]));
  const counterparts = new Map<CommitFact, CommitFact>();
  for (const commit of other.commits) {
    const same = byHash.get(commit.sha);
    if (same) counterparts.set(commit, same);
  }
  const taken = new Set(counterparts.values());
  const alike = groupBy(
    lead.commits.filter((commit) => !taken.has(commit)),
    likenessOf,
  );
  for (const commit of alike.size ? other.commits : []) {
    const twin = counterparts.has(commit) ? undefined : alike.get(likenessOf(commit))?.shift();
    if (twin) counterparts.set(commit, twin);
  }
  return counterparts;
}

/** Whether `later` is the repository that `earlier` was. Two that began from one template share only older commits. */
export function continuesHistory(later: History, earlier: History): boolean {
  const counterparts = findCounterparts(later, earlier);
  const worked = earlier.commits.filter(({ at, isAside }) => !isAside && at >= (earlier.checkedFrom ?? 0));
  const holdsTip = [...counterparts.keys()].some(({ sha }) => sha === earlier.tip);
  return holdsTip || worked.filter((commit) => counterparts.has(commit)).length * 2 > worked.length;
}

const sightOf = ({ linesAdded, unchecked, blindUntil }: CommitFact) =>
  linesAdded === undefined || unchecked ? 0 : blindUntil ? 1 : 2;

/** The lead's place for a commit, with the best that either knows of it. */
function combine(own: CommitFact, other: CommitFact): CommitFact {
  if (own === other) return own;
  const { sha, position, landedBy } = own;
  const isOtherBetter = sightOf(other) > sightOf(own) && (landedBy === undefined) === (other.landedBy === undefined);
  const best = isOtherBetter ? { ...own, unchecked: undefined, blindUntil: undefined, ...other } : own;
  const formerly = unique([...(own.formerly ?? []), ...(other.formerly ?? []), other.sha]).filter((one) => one !== sha);
  // A rebase renews the time of a commit that had landed already, and drops the merge that had brought it in.
  const at = other.position === undefined ? own.at : Math.min(own.at, other.at);
  const lostMerge = formerly.length && !landedBy ? (other.mergedBy ?? other.landedBy) : undefined;
  return {
    ...best,
    sha,
    position,
    landedBy,
    at,
    mergedBy: own.mergedBy ?? lostMerge,
    formerly: formerly.length ? formerly : undefined,
    isAside: own.isAside && other.isAside,
  };
}

const positionFinder = ({ commits }: History) => {
  const positions = new Map(commits.map(({ sha, position }) => [sha, position]));
  return ({ position, landedBy = "" }: CommitFact) => position ?? positions.get(landedBy) ?? 0;
};

/** Gives the landings that only the other has a position in the lead, just after all that they followed. */
function placeLandings(lead: History, other: History, counterparts: Map<CommitFact, CommitFact>) {
  const [inLead, inOther] = [positionFinder(lead), positionFinder(other)];
  const taken = unique(lead.commits.map(inLead)).sort((a, b) => a - b);
  const following = new Map(taken.map((position, index) => [position, taken[index + 1] ?? position + 1]));
  const isLater = !counterparts.size && (other.at ?? 0) > (lead.at ?? 0);
  let anchor = isLater ? (taken.at(-1) ?? 0) : (taken[0] ?? 0) - 1;
  const runs = new Map<number, CommitFact[]>();
  const inOrder = (a: CommitFact, b: CommitFact) =>
    inOther(a) - inOther(b) || Number(!a.landedBy) - Number(!b.landedBy);
  for (const commit of other.commits.toSorted(inOrder)) {
    const own = counterparts.get(commit);
    if (own) anchor = Math.max(anchor, inLead(own));
    else if (commit.position !== undefined) addTo(runs, anchor, commit);
  }
  const positions = new Map<CommitFact, number>();
  for (const [from, run] of runs) {
    const step = ((following.get(from) ?? from + 1) - from) / (run.length + 1);
    for (const [index, commit] of run.entries()) positions.set(commit, from + step * (index + 1));
  }
  return positions;
}

/** A history that begins anew holds, in its first commit, the work of all that lay below what it kept. */
function foldFinder(lead: History, other: History, counterparts: Map<CommitFact, CommitFact>) {
  const inOther = positionFinder(other);
  const firstKept = [...counterparts.keys()].reduce((first, commit) => Math.min(first, inOther(commit)), Infinity);
  const isReadFromRoot = lead.commits.some(({ position }) => position === 0);
  return (commit: CommitFact) => isReadFromRoot && inOther(commit) < firstKept;
}

/** Where the two disagree, the lead is right. */
function absorb(
  lead: History,
  other: History,
  setsAside: boolean,
  counterparts = findCounterparts(lead, other),
): History {
  const combined = new Map([...counterparts].map(([theirs, own]) => [own, combine(own, theirs)]));
  const positions = counterparts.size < other.commits.length ? placeLandings(lead, other, counterparts) : undefined;
  const wasFolded = setsAside ? foldFinder(lead, other, counterparts) : undefined;
  const added = other.commits
    .filter((commit) => !counterparts.has(commit))
    .map((commit) => ({
      ...commit,
      position: positions?.get(commit),
      isAside: commit.isAside || (setsAside && !wasFolded?.(commit)) || undefined,
    }));
  // Fixes count as checked only over a stretch with no gap in it.
  const [from = Infinity, otherFrom = Infinity] = [lead.checkedFrom, other.checkedFrom];
  const isUnbroken = counterparts.size > 0 || (other.at ?? 0) >= from;
  return {
    ...lead,
    checkedFrom: isUnbroken && otherFrom < from ? otherFrom : lead.checkedFrom,
    commits: [...lead.commits.map((commit) => combined.get(commit) ?? commit), ...added],
  };
}

/** A clone's history, with what it showed before and no longer does. A shallow clone cannot tell that anything has gone. */
export const keepAside = (now: History, before: History): History => absorb(now, before, !now.shallow);

function pool(lead: History, clone: History): History | undefined {
  const counterparts = findCounterparts(lead, clone);
  const [names = [], own = []] = [lead, clone].map(({ origins, origin }) => origins ?? (origin ? [origin] : []));
  const isNamedAlike = own.includes(lead.origin ?? "") || names.includes(clone.origin ?? "");
  if (!isNamedAlike && !(counterparts.size && continuesHistory(lead, clone))) return undefined;
  const doubt = (lead.doubt?.from ?? Infinity) >= (clone.doubt?.from ?? Infinity) ? lead.doubt : clone.doubt;
  return { ...absorb(lead, clone, false, counterparts), origins: unique([...names, ...own]), doubt };
}

/** One history for each repository. The clone with the newest tip leads. */
export function poolHistories(clones: History[]): History[] {
  const leadFirst = (a: History, b: History) =>
    (b.at ?? 0) - (a.at ?? 0) || Number(a.shallow ?? false) - Number(b.shallow ?? false) || compareText(a.tip, b.tip);
  const pools: History[] = [];
  for (const clone of clones.toSorted(leadFirst)) {
    const joined = pools.map((lead) => pool(lead, clone));
    const index = joined.findIndex(Boolean);
    pools[index < 0 ? pools.length : index] = joined[index] ?? clone;
  }
  return pools;
}
