import { addTo } from "../collections";
import type { Item, Project } from "../team";
import { commitFindings } from "./commit-findings";
import { commitsOf } from "./commits";
import { escapesOf } from "./defects";
import type { Finding } from "./finding";
import { itemFindings } from "./item-findings";
import { whyNotInGit, whyUncheckedIn } from "./unchecked";
import { verdictFindings } from "./verdict-findings";

export const hasLanded = (item: Item): boolean => item.merge !== null || item.status === "merged";

/** Sets `escapes`, `related` and `unchecked`. The items' merges and statuses must be known. */
export function findEscapes(project: Project, items: Item[]): void {
  const merged = items.filter(hasLanded);
  const findings = new Map<Item, Finding[]>();
  for (const item of merged) {
    findings.set(item, verdictFindings(item));
    if (!item.merge?.commit) item.unchecked = whyNotInGit(item);
  }
  for (const commits of project.histories.map(commitsOf)) {
    const shown = merged.filter(({ merge }) => merge?.commit && commits.withHash(merge.commit.sha) === merge.commit);
    const whyUnchecked = whyUncheckedIn(commits);
    for (const item of shown) if (item.merge?.commit) item.unchecked = whyUnchecked(item, item.merge.commit);
    for (const [item, finding] of commitFindings(commits, shown)) addTo(findings, item, finding);
  }
  for (const [item, finding] of itemFindings(merged, items)) addTo(findings, item, finding);
  for (const item of items) {
    const found = findings.get(item) ?? [];
    if (found.length || item.decisions.length) item.escapes = escapesOf(item, found, items);
  }
}
