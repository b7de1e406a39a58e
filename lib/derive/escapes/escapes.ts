import type { CommitFact, Item, ItemStatus, Project, RelatedFix, SettledItem } from "../../model";
import { addTo } from "../../util";
import { type Commits, indexCommits } from "../commits/commits";
import { lastDecision } from "../items/describe";
import { findCommitSigns } from "./commit-signs";
import { judgeSigns } from "./defects";
import { findItemSigns, findVerdictSigns } from "./record-signs";
import { whyHeldUp, whyNotInGit, whyUncheckedIn } from "./unchecked";

export const hasLanded = (item: SettledItem): boolean => item.merge !== null || item.status === "merged";

/** What an item is instead of merged, where none of its work was ever on the default branch, or none is any longer. */
function statusIfWithdrawn({ merge, decisions }: SettledItem, commits: Commits, undone: ReadonlySet<CommitFact>) {
  if (!merge || lastDecision(decisions, "status")?.status) return undefined;
  if (merge.commits.every(({ isAside }) => isAside)) return "open";
  const work = merge.commits.filter((commit) => !commit.isMerge && !commit.isAside && !commits.isRevert(commit));
  return work.length && work.every((commit) => undone.has(commit)) ? "dropped" : undefined;
}

/** The project's items with their escapes, and with why any could not be checked. */
export function addEscapes(project: Project, items: readonly SettledItem[]): Item[] {
  const merged = items.filter(hasLanded);
  const signs = new Map(merged.map((item) => [item, findVerdictSigns(item)]));
  const unchecked = new Map<SettledItem, string | null>();
  const heldUp = new Map<SettledItem, string>();
  const withdrawn = new Map<SettledItem, ItemStatus | undefined>();
  const related = new Map<SettledItem, RelatedFix[]>();
  for (const item of merged) if (!item.merge?.commit) unchecked.set(item, whyNotInGit(item));
  for (const commits of project.histories.map(indexCommits)) {
    const shown = merged.filter(({ merge }) => merge?.commit && commits.withHash(merge.commit.sha) === merge.commit);
    const whyUnchecked = whyUncheckedIn(commits);
    const { found, undone, unowned } = findCommitSigns(commits, shown);
    for (const item of shown) {
      if (item.merge?.commit) unchecked.set(item, whyUnchecked(item, item.merge.commit));
      withdrawn.set(item, statusIfWithdrawn(item, commits, undone));
    }
    for (const [item, sign] of found) {
      if ("kind" in sign) addTo(signs, item, sign);
      else addTo(related, item, sign);
    }
    for (const item of items) {
      const reason = whyHeldUp(item, unowned, commits);
      if (reason) heldUp.set(item, reason);
    }
  }
  for (const [item, sign] of findItemSigns(merged, items)) addTo(signs, item, sign);
  return items.map((item) => {
    const escapes =
      signs.get(item)?.length || item.decisions.length ? judgeSigns(item, signs.get(item) ?? [], items) : [];
    // What escaped had landed, whatever became of its commits.
    const status = escapes.some((one) => one.status !== "dismissed") ? undefined : withdrawn.get(item);
    return {
      ...item,
      ...(status && { status, merge: null }),
      escapes,
      related: related.get(item) ?? [],
      unchecked: (!status && unchecked.get(item)) || null,
      heldUp: heldUp.get(item),
    };
  });
}
