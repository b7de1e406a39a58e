import type { CommitFact } from "../../model/facts";
import type { Merge, ReviewedItem, Verdict } from "../../model/item";
import type { History, Project } from "../../model/project";
import { addTo } from "../../util/collections";
import { commitsOf, isPlain } from "./commits";
import { endOfSecond, isRepository, matchesIn } from "./matches";
import { mergeOf } from "./own-commits";

function* findMergesIn(history: History, items: ReviewedItem[]): Generator<[ReviewedItem, Merge | undefined]> {
  const commits = commitsOf(history);
  const matches = matchesIn(commits, items);
  const matchedBy = new Map<string, ReviewedItem[]>();
  for (const [item, found] of matches) {
    for (const { commit } of found) {
      for (const sha of [commit.sha, commit.mergedBy, commit.landedBy]) if (sha) addTo(matchedBy, sha, item);
    }
  }
  for (const [item, found] of matches) {
    const isShared = ({ sha }: CommitFact) => matchedBy.get(sha)?.some((other) => other !== item) ?? false;
    yield [item, mergeOf(item, found, commits, isShared)];
  }
}

/** The merge of each item that git shows on a default branch. */
export function findMerges(project: Project, items: readonly ReviewedItem[]): ReadonlyMap<ReviewedItem, Merge> {
  const merges = new Map<ReviewedItem, Merge>();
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
