// Why the escapes of a merged item could not be checked, and what would mend that.

import type { CommitFact, ItemFact, SettledItem } from "../../model";
import type { Commits } from "../merges/commits";
import { endOfSecond, isRepository } from "../merges/matches";
import { ESCAPE_WINDOW } from "./sign";

const STALE = "The clone ends before its merge: run `git fetch`.";
const SHALLOW = "The clone is too shallow to check its merge: run `git fetch --unshallow`.";

export function whyNotInGit(item: SettledItem): string {
  const histories = item.project.histories.filter((history) => isRepository(item.repo, history));
  const mergedBy = item.merge?.at ?? 0;
  if (!histories.length) return "The history of its repository was not read: name a clone with `--repo`.";
  if (histories.every(({ at = 0 }) => at < mergedBy)) return STALE;
  return histories.some(({ shallow }) => shallow) ? SHALLOW : "The default branch shows no commit that merged it.";
}

/** For the items that this history shows as merged. Null where all that could count against one was read. */
export function whyUncheckedIn(commits: Commits): (item: SettledItem, merge: CommitFact) => string | null {
  const { at: endsAt = 0, checkedFrom = Number.POSITIVE_INFINITY, shallow } = commits.history;
  const unreadFixes = commits.all.filter((commit) => commit.unchecked && commit.isFix);
  const isNotFetched = ({ status, at = 0, prs = [] }: ItemFact) =>
    status === "merged" && at > endsAt && prs.some(({ number }) => !commits.withPullRequest(number).length);
  return (item, merge) => {
    // An item with several pull requests may have only its first one here.
    if (merge.pr !== undefined && item.facts.some(isNotFetched)) return STALE;
    if (shallow && merge.position === 0) return SHALLOW;
    if (endOfSecond(merge) < checkedFrom)
      return "It was merged before the first recorded activity, where the check begins.";
    const couldCount = (fix: CommitFact) =>
      commits.positionOf(fix) > commits.positionOf(merge) && fix.at - merge.at <= ESCAPE_WINDOW;
    return unreadFixes.some(couldCount)
      ? "The clone lacks the files that a later fix changed: use one made without `--filter`."
      : null;
  };
}
