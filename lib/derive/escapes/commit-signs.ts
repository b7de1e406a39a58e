// What later commits of the default branch say against the items merged before them.

import type { CommitFact, RelatedFix, SettledItem } from "../../model";
import { plural } from "../../text/format";
import { addTo, groupBy, isPresent, sumBy } from "../../util";
import { type Commits, isPlain, SHORTEST_HASH, wereRebasedTogether } from "../commits/commits";
import { ItemNames } from "../merges/matches";
import { commitId, describeCommit, ESCAPE_WINDOW, type Sign, type SignOnItem } from "./sign";
import type { UnownedRevert } from "./unchecked";

/** The commit of the default branch that a hash stands for. */
export type NamedBy = (hash: string) => CommitFact | undefined;

/** The merge of the item whose branch or ticket a revert's title names. */
type NamedMerge = (said: { branch?: string; ticket?: string }) => CommitFact | null | undefined;

type Revert = [revert: CommitFact, targets: CommitFact[]];

const landedTogether = (target: CommitFact, revert: CommitFact, commits: Commits) =>
  commits.landingOf(target) === commits.landingOf(revert) ||
  wereRebasedTogether(target, revert) ||
  (target.mergedBy !== undefined && target.mergedBy === revert.mergedBy);

/** Each revert with the commits that it takes back, oldest first. Taking back a revert only lands the work again. */
function matchReverts(commits: Commits, namedBy: NamedBy, mergeOf: NamedMerge): Revert[] {
  const reverts = commits.all.filter((commit) => commit.reverts && !commit.reverts.restores);
  const byTitle = groupBy(reverts.length ? commits.all : [], (commit) => commit.title);
  const tookBack = new Set<CommitFact>();

  function targetsOf(revert: CommitFact): CommitFact[] {
    const { shas = [], prs = [], title, branch, ticket } = revert.reverts ?? {};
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
    // A rebase drops a merge and keeps its revert. Any other hash that is missing never landed.
    const named = titled ?? mergeOf({ branch, ticket: shas.length ? undefined : ticket });
    return named && isEarlier(named) && !isOtherPr(named) ? [named] : [];
  }

  return reverts.map((revert) => {
    const targets = targetsOf(revert);
    const undone = targets.filter((target) => !tookBack.has(target));
    if (undone.length) tookBack.add(revert);
    return [revert, undone];
  });
}

/** The items whose work `earlier` is, and that were merged before `later` landed. */
type OwnersOf = (earlier: CommitFact | undefined, later: CommitFact) => SettledItem[];

/** Such a commit is a fix round of the item, and no escape. */
const isOwnersFix = (commit: CommitFact, { direct }: SettledItem) =>
  direct?.rounds.some((round) => round.commit === commit);

function findOwners(items: readonly SettledItem[]): Map<CommitFact, SettledItem[]> {
  const owners = new Map<CommitFact, SettledItem[]>();
  for (const item of items) for (const commit of item.merge?.commits ?? []) addTo(owners, commit, item);
  return owners;
}

/** The top of a stack holds the commits of the items below it too, and those are theirs. */
function withoutTops(owners: SettledItem[]): SettledItem[] {
  if (owners.length < 2) return owners;
  const isInner = ({ merge }: SettledItem) => merge?.commits.some(({ landedBy }) => landedBy);
  const holds = (top: SettledItem, { merge }: SettledItem) => {
    const [all, own = []] = [new Set(top.merge?.commits), merge?.commits];
    return all.size > own.length && own.every((commit) => all.has(commit));
  };
  return owners.filter((top) => !owners.some((other) => isInner(other) && holds(top, other)));
}

function ownerFinder(owners: Map<CommitFact, SettledItem[]>, commits: Commits): OwnersOf {
  return (earlier, later) => {
    const isBefore = (commit?: CommitFact | null) => commit && commits.positionOf(commit) < commits.positionOf(later);
    if (!earlier || !isBefore(earlier)) return [];
    // Work that was rewritten away had landed, wherever its new form lies.
    const hadLanded = ({ merge }: SettledItem) =>
      isBefore(merge?.commit) || (earlier.isAside && !merge?.commits.includes(later));
    const all = owners.get(earlier) ?? [];
    return (earlier.landedBy && !earlier.isMerge ? withoutTops(all) : all).filter(
      (item) => hadLanded(item) && !isOwnersFix(later, item),
    );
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

function* reverts(matched: Revert[], commits: Commits, ownersOf: OwnersOf): Generator<SignOnItem> {
  const lastRevert = new Map<SettledItem, CommitFact>();
  for (const [revert, targets] of matched) {
    const landed = targets.filter((target) => !landedTogether(target, revert, commits));
    for (const item of new Set(landed.flatMap((target) => ownersOf(target, revert)))) {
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
  const writersOf = ({ sha, within }: (typeof by)[number]) => {
    const writer = commits.withHash(sha);
    const own = ownersOf(writer, fix);
    // A commit of a slice that no item has is not the work of those that landed with it.
    return own.length || (writer && (writer.mergedBy || !isPlain(writer)))
      ? own
      : ownersOf(commits.withHash(within), fix);
  };
  const owned = by.flatMap((share) => writersOf(share).map((item) => ({ item, ...share })));
  for (const [item, shares] of groupBy(owned, ({ item }) => item)) {
    const own = sumBy(shares, ({ lines }) => lines);
    if (own * 2 < total) {
      yield [item, { commit: fix, own, total }];
      continue;
    }
    const says = `changes ${plural(total, "code line")}, of which this item wrote ${own}`;
    const sharedLines = { own, total, places: shares.flatMap(({ places }) => places) };
    const changed = new Set(shares.flatMap(({ sample = [] }) => sample));
    const writers = item.parts.filter(({ work }) => work.some(({ lines }) => lines?.some((line) => changed.has(line))));
    yield [item, { ...signFrom("same-lines", fix, says, commits), sharedLines, writers }];
  }
}

/** The commits that were reverted before they landed, and not restored. */
function findUndone(matched: Revert[], commits: Commits): Set<CommitFact> {
  const undone = new Set<CommitFact>();
  const restoring = commits.all.filter(({ reverts }) => reverts?.restores);
  const restored = new Set(
    restoring.flatMap(({ reverts }) => reverts?.shas?.map((sha) => commits.withHash(sha)) ?? []),
  );
  for (const [revert, targets] of matched) {
    if (restored.has(revert)) continue;
    for (const target of targets.filter((one) => landedTogether(one, revert, commits)))
      for (const commit of commits.within(target)) undone.add(commit);
  }
  return undone;
}

/** `items` are those that this history shows as merged. */
export function findCommitSigns(commits: Commits, items: readonly SettledItem[]) {
  const owners = findOwners(items);
  const [ownersOf, namedBy] = [ownerFinder(owners, commits), commitFinder(items, commits)];
  let names: ItemNames<SettledItem> | undefined;
  const matched = matchReverts(commits, namedBy, ({ branch, ticket = "" }) => {
    names ??= new ItemNames(items);
    return (branch ? names.ofBranch({ branch }) : names.withTicket(ticket))[0]?.merge?.commit;
  });
  const found: [SettledItem, Sign | RelatedFix][] = [...reverts(matched, commits, ownersOf)];
  for (const commit of commits.all) {
    if (commit.fixes || commit.regresses) found.push(...namedCauses(commit, commits, ownersOf, namedBy));
    if (commit.blame) found.push(...sameLines(commit, commits, ownersOf));
  }
  const unowned = matched.flatMap(([revert, targets]) =>
    targets
      .filter((target) => !owners.has(target) && !landedTogether(target, revert, commits))
      .map((target): UnownedRevert => [revert, target]),
  );
  return { found, undone: findUndone(matched, commits), unowned };
}
