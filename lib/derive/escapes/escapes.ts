import type { Item, Project } from "../../model/team";
import { addTo } from "../../util/collections";
import { commitsOf } from "../merges/commits";
import { findCommitSigns } from "./commit-signs";
import { escapesOf } from "./defects";
import { findItemSigns } from "./item-signs";
import type { Sign } from "./sign";
import { whyNotInGit, whyUncheckedIn } from "./unchecked";
import { findVerdictSigns } from "./verdict-signs";

export const hasLanded = (item: Item): boolean => item.merge !== null || item.status === "merged";

/** Sets `escapes`, `related` and `unchecked`. The items' merges and statuses must be known. */
export function findEscapes(project: Project, items: Item[]): void {
  const merged = items.filter(hasLanded);
  const findings = new Map<Item, Sign[]>();
  for (const item of merged) {
    findings.set(item, findVerdictSigns(item));
    if (!item.merge?.commit) item.unchecked = whyNotInGit(item);
  }
  for (const commits of project.histories.map(commitsOf)) {
    const shown = merged.filter(({ merge }) => merge?.commit && commits.withHash(merge.commit.sha) === merge.commit);
    const whyUnchecked = whyUncheckedIn(commits);
    for (const item of shown) if (item.merge?.commit) item.unchecked = whyUnchecked(item, item.merge.commit);
    for (const [item, finding] of findCommitSigns(commits, shown)) addTo(findings, item, finding);
  }
  for (const [item, finding] of findItemSigns(merged, items)) addTo(findings, item, finding);
  for (const item of items) {
    const found = findings.get(item) ?? [];
    if (found.length || item.decisions.length) item.escapes = escapesOf(item, found, items);
  }
}
