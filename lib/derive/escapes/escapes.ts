import type { Item, Project, RelatedFix, SettledItem } from "../../model";
import { addTo } from "../../util";
import { indexCommits } from "../merges/commits";
import { findCommitSigns } from "./commit-signs";
import { judgeSigns } from "./defects";
import { findItemSigns, findVerdictSigns } from "./record-signs";
import { whyNotInGit, whyUncheckedIn } from "./unchecked";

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
