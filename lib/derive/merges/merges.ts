import type { CommitFact, DirectWork, History, MadeCommit, Merge, Project, ReviewedItem, Verdict } from "../../model";
import { addTo, DAY, findFirst, sumBy, unique } from "../../util";
import { type Commits, endOfSecond, indexCommits, isPlain, wereRebasedTogether } from "../commits/commits";
import { isRepository, type Match, matchCommits, startOf } from "./matches";

// From the commits that show an item to its merge and all the commits that are its work.

/** Whether another item is matched by this commit, or by one that it brought in. */
export type IsShared = (commit: CommitFact) => boolean;

/** A fix is the item's own work where it answers a FIX, or was made on its branch or under its name before its first review. */
function isUnderReview({ verdicts, made, branches }: ReviewedItem, fix: CommitFact): boolean {
  const before = verdicts.filter(({ at }) => at !== null && at < fix.at);
  const lastBySeat = new Map(before.map(({ seat, verdict }) => [seat, verdict]));
  if (before.length) return [...lastBySeat.values()].includes("FIX");
  return verdicts.length > 0 || (branches.length > 0 && made.some(({ commit }) => commit === fix));
}

const isHotfix = ({ isFix, subject }: CommitFact) => isFix && /\bhotfix\b/i.test(subject);

/** Each of the unbroken series of landings that begins with the first. */
function firstRun(item: ReviewedItem, landings: CommitFact[], commits: Commits, isShared: IsShared): CommitFact[] {
  const own = new Set(landings);
  const latest = item.statedMerge?.at ?? Number.POSITIVE_INFINITY;
  const continues = (last: CommitFact, next: CommitFact) => {
    if (isHotfix(next)) return false;
    if (wereRebasedTogether(last, next)) return own.has(next) || (!isShared(next) && next.author === last.author);
    const blamesLast = next.fixes?.some((hash) => last.sha.startsWith(hash));
    const isLaterFix = next.isFix && (next.at - last.at > DAY || !isUnderReview(item, next));
    const isRepair = commits.isRevert(next) || blamesLast || isLaterFix;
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
  findFirst(verdicts, ({ head }) => commits.withHash(head)?.at) ?? null;

/** In a stack, a branch's commits lie below the one that shows it, down to where the next item's begin. */
function stackedBelow(top: CommitFact, around: CommitFact, since: number | null, commits: Commits, isShared: IsShared) {
  const siblings = commits.within(around).filter((one) => commits.mergeOf(one) === around && !one.isMerge);
  const below = siblings.slice(0, Math.max(0, siblings.indexOf(top)));
  const isOthers = (one: CommitFact) => isShared(one) || since === null || endOfSecond(one) < since;
  return below.slice(below.findLastIndex(isOthers) + 1).filter((one) => isPlain(one) && one.author === top.author);
}

function commitsBehind(item: ReviewedItem, { commit, by }: Match, commits: Commits, isShared: IsShared): CommitFact[] {
  const around = commits.mergeOf(commit);
  if (!around || by === "pull-request" || by === "branch") return commits.within(commit);
  if (isShared(around))
    return [commit, ...(by === "head" ? stackedBelow(commit, around, startOf(item), commits, isShared) : [])];
  return [around, commit, ...commits.within(around).filter((one) => isPlain(one) && one.author === commit.author)];
}

export function buildMerge(
  item: ReviewedItem,
  matches: Match[],
  commits: Commits,
  isShared: IsShared,
): Merge | undefined {
  const held = matches.filter(({ commit }) => !commit.isAside);
  const landings = unique((held.length ? held : matches).map(({ commit }) => commits.landingOf(commit))).sort(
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
  const sized = landed.filter(({ isAside }) => isAside === merge.isAside);
  const isSized = sized.every((landing) => landing.linesAdded !== undefined && !isShared(landing));
  return {
    at: merge.at,
    foundBy,
    commit: merge,
    commits: unique([...landed, ...own.flatMap((match) => commitsBehind(item, match, commits, isShared))]),
    linesAdded: isSized ? sumBy(sized, (landing) => landing.linesAdded ?? 0) : null,
  };
}

function* findMergesIn(history: History, items: ReviewedItem[]): Generator<[ReviewedItem, Merge | undefined]> {
  const commits = indexCommits(history);
  const matches = matchCommits(commits, items);
  const matchedBy = new Map<string, ReviewedItem[]>();
  for (const item of items) for (const { commit } of item.direct ? item.made : []) addTo(matchedBy, commit.sha, item);
  for (const [item, found] of matches) {
    for (const { commit } of found) {
      for (const sha of [commit.sha, commit.mergedBy, commit.landedBy]) if (sha) addTo(matchedBy, sha, item);
    }
  }
  for (const [item, found] of matches) {
    const isShared = ({ sha }: CommitFact) => matchedBy.get(sha)?.some((other) => other !== item) ?? false;
    yield [item, buildMerge(item, found, commits, isShared)];
  }
}

/** It landed with the last commit of its own turn. Its owner's fixes are its work too. */
function directMerge({ commits: own, rounds }: DirectWork, made: readonly MadeCommit[]): Merge {
  const [commit] = own.slice(-1) as [CommitFact];
  const commits = unique([...own, ...rounds.flatMap((round) => round.commit ?? [])]);
  const isSized = commits.every(({ linesAdded }) => linesAdded !== undefined);
  return {
    at: commit.at,
    foundBy: made.some(({ by }) => by === "commit") ? "commit" : "lines",
    commit,
    commits,
    linesAdded: isSized ? sumBy(commits, ({ linesAdded = 0 }) => linesAdded) : null,
  };
}

/** The merge of each item that git shows on a default branch. */
export function findMerges(project: Project, items: readonly ReviewedItem[]): ReadonlyMap<ReviewedItem, Merge> {
  const merges = new Map(items.flatMap((item) => (item.direct ? [[item, directMerge(item.direct, item.made)]] : [])));
  // Where several clones show a merge, the freshest has seen the most of what followed it.
  for (const history of project.histories.toSorted((a, b) => (b.at ?? 0) - (a.at ?? 0))) {
    const own = items.filter((item) => isRepository(item.repo, history));
    for (const [item, merge] of findMergesIn(history, own)) if (merge && !merges.has(item)) merges.set(item, merge);
  }
  return merges;
}

/** Gates that read side by side are one review, so a PASS of one says nothing of when the work landed. */
const followsPass = (item: ReviewedItem, verdict: Verdict) =>
  item.verdicts.some(
    (pass) =>
      pass.verdict === "PASS" &&
      pass.order < verdict.order &&
      (pass.seat === verdict.seat || pass.order <= (verdict.launch?.order ?? verdict.order)),
  );

/** Whether the verdict was on work that had not landed yet. One with no time is taken to be. */
export function isBeforeMerge(item: ReviewedItem, merge: Merge | null, verdict: Verdict): boolean {
  const { at } = verdict;
  if (!merge || merge.at === null || at === null) return true;
  if (!merge.commit) return at <= merge.at;
  if (at <= endOfSecond(merge.commit)) return true;
  if (isPlain(merge.commit)) {
    // A fast-forward leaves no trace of when it happened: the commit's time is that of the work.
    const ledgerSaysMerged = item.facts.some((fact) => fact.status === "merged" && (fact.at ?? at) < at);
    return !ledgerSaysMerged && !followsPass(item, verdict);
  }
  // A review of the item's next pull request, such as one that lands it again, is no late verdict.
  const landedPrs = merge.commits.flatMap((commit) => (commit.at < at ? (commit.pr ?? []) : []));
  return verdict.pr !== null && landedPrs.length > 0 && !landedPrs.includes(verdict.pr.number);
}
