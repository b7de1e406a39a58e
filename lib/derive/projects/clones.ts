// Clones of one repository, here and on teammates' machines, have each read a part of its history.

import type { CommitFact, History } from "../../model";
import { compareText } from "../../util";

const wasCompared = (commit: CommitFact | undefined) => commit?.linesAdded !== undefined && !commit.unchecked;

/** A shallow clone counts positions from where it is cut. Undefined where the two cannot be lined up. */
function offsetBetween(pool: History, known: Map<string, CommitFact>, clone: History): number | undefined {
  for (const { sha, position } of clone.commits) {
    const own = known.get(sha)?.position;
    if (own !== undefined && position !== undefined) return own - position;
  }
  return pool.origin && pool.origin === clone.origin && !pool.shallow && !clone.shallow ? 0 : undefined;
}

/** Adds what the clone has and the pool lacks. Where they disagree, the pool is right. False for another repository. */
function absorb(pool: History, clone: History): boolean {
  const known = new Map(pool.commits.map((commit) => [commit.sha, commit]));
  const offset = offsetBetween(pool, known, clone);
  if (offset === undefined) return pool.origin !== undefined && pool.origin === clone.origin;
  const taken = new Set(pool.commits.map(({ position }) => position));
  const isLandingFirst = (a: CommitFact, b: CommitFact) =>
    Number(a.position === undefined) - Number(b.position === undefined);
  for (const commit of clone.commits.toSorted(isLandingFirst)) {
    const position = commit.position === undefined ? undefined : commit.position + offset;
    const own = known.get(commit.sha);
    const fits = position === undefined ? known.has(commit.landedBy ?? "") : !taken.has(position);
    if (own ? !wasCompared(own) && wasCompared(commit) : fits) known.set(commit.sha, { ...commit, position });
  }
  pool.commits = [...known.values()];
  if (!known.has(clone.tip)) return true;
  // Fixes count as checked only over a stretch with no gap in it.
  const [from = Number.POSITIVE_INFINITY, reach = 0] = [pool.checkedFrom, clone.at];
  if (reach >= from && clone.checkedFrom !== undefined) pool.checkedFrom = Math.min(from, clone.checkedFrom);
  if (reach > (pool.at ?? 0)) [pool.tip, pool.at] = [clone.tip, reach];
  return true;
}

/** One history for each repository. The newest full clone leads. */
export function poolHistories(clones: History[]): History[] {
  const leadFirst = (a: History, b: History) =>
    Number(a.shallow ?? false) - Number(b.shallow ?? false) || (b.at ?? 0) - (a.at ?? 0) || compareText(a.tip, b.tip);
  const pools: History[] = [];
  for (const clone of clones.toSorted(leadFirst))
    if (!pools.some((pool) => absorb(pool, clone))) pools.push({ ...clone });
  return pools;
}
