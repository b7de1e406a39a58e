// What later commits of the default branch say against the items merged before them.

import type { CommitFact, RelatedFix, SettledItem } from "../../model";
import { plural } from "../../text/format";
import { addTo, groupBy, isPresent, sumBy } from "../../util";
import { type Commits, SHORTEST_HASH, wereRebasedTogether } from "../merges/commits";
import { commitId, describeCommit, ESCAPE_WINDOW, type Sign, type SignOnItem } from "./sign";

/** The commit of the default branch that a hash stands for. */
export type NamedBy = (hash: string) => CommitFact | undefined;

/** Each revert with the commits that it takes back, oldest first. Taking back a revert only lands the work again. */
export function matchReverts(commits: Commits, namedBy: NamedBy): [revert: CommitFact, targets: CommitFact[]][] {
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

/** The items whose work `earlier` is, and that were merged before `later` landed. */
type OwnersOf = (earlier: CommitFact | undefined, later: CommitFact) => SettledItem[];

/** Such a commit is a fix round of the item, and no escape. */
const isOwnersFix = (commit: CommitFact, { direct }: SettledItem) =>
  direct?.rounds.some((round) => round.commit === commit);

function ownerFinder(items: readonly SettledItem[], commits: Commits): OwnersOf {
  const owners = new Map<CommitFact, SettledItem[]>();
  for (const item of items) for (const commit of item.merge?.commits ?? []) addTo(owners, commit, item);
  return (earlier, later) => {
    const isBefore = (commit?: CommitFact | null) => commit && commits.positionOf(commit) < commits.positionOf(later);
    return earlier && isBefore(earlier)
      ? (owners.get(earlier) ?? []).filter((item) => isBefore(item.merge?.commit) && !isOwnersFix(later, item))
      : [];
  };
}

/** A squash or a rebase leaves the reviewed heads off the branch, yet people still name them. */
function commitFinder(items: readonly SettledItem[], commits: Commits): NamedBy {
  const byHead = new Map<string, CommitFact>();
  for (const { verdicts, merge } of items) {
    for (const { head } of verdicts) if (head && merge?.commit) byHead.set(head.slice(0, SHORTEST_HASH), merge.commit);
  }
  return (hash) => commits.withHash(hash) ?? byHead.get(hash.slice(0, SHORTEST_HASH));
}

function signFrom(kind: Sign["kind"], commit: CommitFact, says: string, commits: Commits): Sign {
  const landing = commits.landingOf(commit);
  return { kind, ids: [commitId(landing)], at: landing.at, commit, summary: `${describeCommit(commit)} ${says}.` };
}

function* reverts(commits: Commits, ownersOf: OwnersOf, namedBy: NamedBy): Generator<SignOnItem> {
  const lastRevert = new Map<SettledItem, CommitFact>();
  for (const [revert, targets] of matchReverts(commits, namedBy)) {
    for (const item of new Set(targets.flatMap((target) => ownersOf(target, revert)))) {
      const sign = signFrom("revert", revert, "reverts it", commits);
      // Taking back a series of commits needs a series of reverts.
      const previous = lastRevert.get(item);
      if (previous && previous === commits.beside(revert, -1)) sign.ids.push(commitId(previous));
      lastRevert.set(item, commits.landingOf(revert));
      yield [item, sign];
    }
  }
}

function* namedCauses(
  commit: CommitFact,
  commits: Commits,
  ownersOf: OwnersOf,
  namedBy: NamedBy,
): Generator<SignOnItem> {
  for (const hash of commit.fixes ?? []) {
    const says = `names ${hash.slice(0, 7)} as its cause`;
    for (const item of ownersOf(namedBy(hash), commit)) yield [item, signFrom("named-fix", commit, says, commits)];
  }
  for (const pr of commit.regresses ?? []) {
    const causes = commits
      .withPullRequest(pr)
      .filter((cause) => commit.at - commits.landingOf(cause).at <= ESCAPE_WINDOW);
    for (const item of causes.flatMap((cause) => ownersOf(cause, commit))) {
      yield [item, signFrom("follow-up", commit, `names #${pr} as its cause`, commits)];
    }
  }
}

function* sameLines(
  fix: CommitFact,
  commits: Commits,
  ownersOf: OwnersOf,
): Generator<[SettledItem, Sign | RelatedFix]> {
  const { lines: total = 0, by = [] } = fix.blame ?? {};
  const owned = by.flatMap((share) => ownersOf(commits.withHash(share.sha), fix).map((item) => ({ item, ...share })));
  for (const [item, shares] of groupBy(owned, ({ item }) => item)) {
    const own = sumBy(shares, ({ lines }) => lines);
    if (own * 2 < total) {
      yield [item, { commit: fix, own, total }];
      continue;
    }
    const says = `changes ${plural(total, "code line")}, of which this item wrote ${own}`;
    const sharedLines = { own, total, places: shares.flatMap(({ places }) => places) };
    yield [item, { ...signFrom("same-lines", fix, says, commits), sharedLines }];
  }
}

/** `items` are those that this history shows as merged. */
export function* findCommitSigns(
  commits: Commits,
  items: readonly SettledItem[],
): Generator<[SettledItem, Sign | RelatedFix]> {
  const ownersOf = ownerFinder(items, commits);
  const namedBy = commitFinder(items, commits);
  yield* reverts(commits, ownersOf, namedBy);
  for (const commit of commits.all) {
    if (commit.fixes || commit.regresses) yield* namedCauses(commit, commits, ownersOf, namedBy);
    if (commit.blame) yield* sameLines(commit, commits, ownersOf);
  }
}
