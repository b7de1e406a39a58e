import type { CommitFact } from "../../model/facts";
import { groupBy, isPresent } from "../../util/collections";
import { type Commits, wereRebasedTogether } from "../merges/commits";

/** The commit of the default branch that a hash stands for. */
export type NamedBy = (hash: string) => CommitFact | undefined;

/** Each revert with the commits that it takes back, oldest first. Taking back a revert only lands the work again. */
export function revertsIn(commits: Commits, namedBy: NamedBy): [revert: CommitFact, targets: CommitFact[]][] {
  const reverts = commits.all.filter((commit) => commit.reverts && !commit.reverts.restores);
  const byTitle = groupBy(reverts.length ? commits.all : [], (commit) => commit.title);
  const tookBack = new Set<CommitFact>();

  function targetsOf(revert: CommitFact): CommitFact[] {
    const { shas = [], prs = [], title } = revert.reverts ?? {};
    const byHash = shas
      .map(namedBy)
      .filter(isPresent)
      .filter((commit) => commit !== revert);
    if (byHash.length) return byHash;
    const byNumber = prs.flatMap((pr) => commits.withPullRequest(pr)).filter((commit) => commit !== revert);
    if (prs.length && (byNumber.length || title === undefined)) return byNumber;
    const isEarlier = (commit: CommitFact) =>
      commit !== revert && commits.positionOf(commit) <= commits.positionOf(revert);
    const isOtherPr = ({ pr }: CommitFact) => prs.length > 0 && pr !== undefined;
    const titled = title === undefined ? undefined : byTitle.get(title)?.findLast(isEarlier);
    return titled && !isOtherPr(titled) ? [titled] : [];
  }

  return reverts.map((revert) => {
    const targets = targetsOf(revert);
    const undone = targets.filter((target) => !tookBack.has(target));
    if (undone.length) tookBack.add(revert);
    return [revert, undone.filter((target) => !wereRebasedTogether(target, revert))];
  });
}
