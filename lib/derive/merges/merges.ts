import type { CommitFact } from "../../model/facts";
import type { History, Item, Project, Verdict } from "../../model/team";
import { addTo } from "../../util/collections";
import { commitsOf, isPlain } from "./commits";
import { endOfSecond, isRepository, matchesIn } from "./matches";
import { mergeOf } from "./own-commits";

function findMergesIn(history: History, items: Item[]): void {
  const commits = commitsOf(history);
  const matches = matchesIn(commits, items);
  const matchedBy = new Map<string, Item[]>();
  for (const [item, found] of matches) {
    for (const { commit } of found) {
      for (const sha of [commit.sha, commit.mergedBy, commit.landedBy]) if (sha) addTo(matchedBy, sha, item);
    }
  }
  for (const [item, found] of matches) {
    const isShared = ({ sha }: CommitFact) => matchedBy.get(sha)?.some((other) => other !== item) ?? false;
    if (!item.merge?.commit) item.merge = mergeOf(item, found, commits, isShared) ?? item.merge;
  }
}

/** Sets `merge` on each item that git shows on a default branch. */
export function findMerges(project: Project, items: Item[]): void {
  // Where several clones show a merge, the freshest has seen the most of what followed it.
  for (const history of project.histories.toSorted((a, b) => (b.at ?? 0) - (a.at ?? 0))) {
    findMergesIn(
      history,
      items.filter((item) => isRepository(item.repo, history)),
    );
  }
}

/** Gates that read side by side are one review, so a PASS of one says nothing of when the work landed. */
const followsPass = (item: Item, verdict: Verdict) =>
  item.verdicts.some(
    (pass) =>
      pass.verdict === "PASS" &&
      pass.order < verdict.order &&
      (pass.seat === verdict.seat || pass.order <= (verdict.launch?.order ?? verdict.order)),
  );

/** Whether the verdict was on work that had not landed yet. One with no time is taken to be. */
export function isBeforeMerge(item: Item, verdict: Verdict): boolean {
  const [merge, at] = [item.merge, verdict.at];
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
