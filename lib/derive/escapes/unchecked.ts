// Why an item's escapes could not be checked, and what would mend that.
import type { CommitFact, ItemFact, SettledItem } from "../../model";
import { type Commits, endOfSecond } from "../commits/commits";
import { isRepository, startOf } from "../merges/matches";
import { describeCommit, ESCAPE_WINDOW } from "./sign";

const STALE = "The clone ends before its merge: run `git fetch`.";
const SHALLOW = "The clone is too shallow to check its merge: run `git fetch --unshallow`.";
const UNSEEN = "The default branch shows no commit that merged it.";

export function whyNotInGit(item: SettledItem): string {
  const histories = item.project.histories.filter((history) => isRepository(item.repo, history));
  const mergedBy = item.merge?.at ?? 0;
  if (!histories.length) return "The history of its repository was not read: name a clone with `--repo`.";
  if (histories.every(({ at = 0 }) => at < mergedBy)) return STALE;
  return histories.some(({ shallow }) => shallow) ? SHALLOW : UNSEEN;
}

/** For the items that this history shows as merged. Null where all that could count against one was read. */
export function whyUncheckedIn(commits: Commits): (item: SettledItem, merge: CommitFact) => string | null {
  const { at: endsAt = 0, checkedFrom = Number.POSITIVE_INFINITY, shallow, doubt } = commits.history;
  const unreadFixes = commits.all.filter(({ isFix, unchecked, blindUntil }) => isFix && (unchecked || blindUntil));
  const isNotFetched = ({ status, at = 0, prs = [] }: ItemFact) =>
    status === "merged" && at > endsAt && prs.some(({ number }) => !commits.withPullRequest(number).length);
  return (item, merge) => {
    if (doubt && merge.at >= doubt.from) return doubt.reason;
    // An item with several pull requests may have only its first one here.
    if (merge.pr !== undefined && item.facts.some(isNotFetched)) return STALE;
    if (shallow && merge === commits.all[0] && merge.linesAdded === undefined) return SHALLOW;
    if (endOfSecond(merge) < checkedFrom)
      return shallow ? SHALLOW : "It was merged before the first recorded activity, where the check begins.";
    const later = unreadFixes.filter(
      (fix) => commits.positionOf(fix) > commits.positionOf(merge) && fix.at - merge.at <= ESCAPE_WINDOW,
    );
    if (later.some(({ unchecked }) => unchecked))
      return "The clone lacks the files that a later fix changed: use one made without `--filter`.";
    return later.some(({ blindUntil = 0 }) => merge.at <= blindUntil) ? SHALLOW : null;
  };
}

/** A revert, and the commit that it takes back, which is no item's. */
export type UnownedRevert = [revert: CommitFact, target: CommitFact];

/** An item whose merge was not found may have landed as that commit. Null where no such revert follows its start. */
export function whyHeldUp(item: SettledItem, reverts: UnownedRevert[], commits: Commits): string | null {
  if (!reverts.length || item.merge || item.status === "dropped" || item.status === "parked") return null;
  const start = isRepository(item.repo, commits.history) ? (startOf(item) ?? item.addedAt) : null;
  const mayBeIts = ([, target]: UnownedRevert) => {
    const landing = commits.landingOf(target);
    return start !== null && endOfSecond(landing) >= start && !(item.prs.length && landing.pr !== undefined);
  };
  const [revert] = reverts.find(mayBeIts) ?? [];
  return revert
    ? `The merge of ${item.id} was not found, and ${describeCommit(revert)} reverts work of no known item. If that was ${item.id}, mark it merged and record an escape. If not, wait for its merge or mark it dropped.`
    : null;
}
