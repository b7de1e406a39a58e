import type { CommitFact, Item, ItemFact, Project, RelatedFix, SettledItem } from "../../model";
import { addTo } from "../../util";
import { type Commits, indexCommits } from "../merges/commits";
import { endOfSecond, isRepository } from "../merges/matches";
import { findCommitSigns } from "./commit-signs";
import { judgeSigns } from "./defects";
import { findItemSigns, findVerdictSigns } from "./record-signs";
import { ESCAPE_WINDOW } from "./sign";

// Why the escapes of a merged item could not be checked, and what would mend that.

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

export const hasLanded = (item: SettledItem): boolean => item.merge !== null || item.status === "merged";

/** The project's items with their escapes, and with why any could not be checked. */
export function addEscapes(project: Project, items: readonly SettledItem[]): Item[] {
  const merged = items.filter(hasLanded);
  const signs = new Map(merged.map((item) => [item, findVerdictSigns(item)]));
  const unchecked = new Map<SettledItem, string | null>();
  const related = new Map<SettledItem, RelatedFix[]>();
  for (const item of merged) if (!item.merge?.commit) unchecked.set(item, whyNotInGit(item));
  for (const commits of project.histories.map(indexCommits)) {
    const shown = merged.filter(({ merge }) => merge?.commit && commits.withHash(merge.commit.sha) === merge.commit);
    const whyUnchecked = whyUncheckedIn(commits);
    for (const item of shown) if (item.merge?.commit) unchecked.set(item, whyUnchecked(item, item.merge.commit));
    for (const [item, found] of findCommitSigns(commits, shown)) {
      if ("kind" in found) addTo(signs, item, found);
      else addTo(related, item, found);
    }
  }
  for (const [item, sign] of findItemSigns(merged, items)) addTo(signs, item, sign);
  return items.map((item) => ({
    ...item,
    escapes: signs.get(item)?.length || item.decisions.length ? judgeSigns(item, signs.get(item) ?? [], items) : [],
    related: related.get(item) ?? [],
    unchecked: unchecked.get(item) ?? null,
  }));
}
