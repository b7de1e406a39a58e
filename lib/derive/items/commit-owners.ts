// Which item each commit that an agent made belongs to: a named item, a branch's, a pull request's, or a direct one.

import { type CommitFact, type RecordedLaunch, type SeatedLaunch, timelineOf, type Work } from "../../model";
import { findPatternedId } from "../../text/fields";
import { answersReview } from "../../text/reviews";
import { DAY, findFirst, getOrCreate, groupBy, maxBy, shortHashOf, sumBy, type Timeline } from "../../util";
import type { Commits } from "../commits/commits";
import { type FoundCommit, writtenAt } from "../commits/finder";
import { type Branches, isWorkBranch } from "./branches";
import type { Entry } from "./catalog";
import type { Linking } from "./named-links";

/** A found commit with the launch that made it. */
export interface Making extends FoundCommit {
  readonly launch: SeatedLaunch;
}

const knownPrompts = new WeakMap<readonly Work[], Timeline<Work>>();

/** When the turn began in which something was done. */
export const turnAt = ({ work, at: start }: RecordedLaunch, time = 0): number =>
  getOrCreate(knownPrompts, work, () => timelineOf(work, "prompt")).lastUpTo(time)?.at ?? start ?? 0;

/** A push that names no branch pushes the one that it stands on. */
function findPushesOfDefaultBranch({ work, project }: SeatedLaunch): Work[] {
  const switches = timelineOf(work, "switch");
  return work.filter(
    ({ did, branch, at = 0 }) => did === "push" && !isWorkBranch(branch ?? switches.lastUpTo(at)?.branch, project),
  );
}

/** The making that a commit is credited to: its first call, else the last edits of whoever wrote most of it. */
function findAuthor(makings: Making[]): Making {
  const call = makings.find(({ by }) => by === "commit");
  const byLaunch = groupBy(makings, ({ launch }) => launch).values();
  return (call ?? maxBy(byLaunch, (spans) => sumBy(spans, ({ shared }) => shared))?.at(-1)) as Making;
}

/** From the launch and the turn, so that it outlives a rebase. */
const directId = ({ launch, work }: Making) =>
  `direct-${shortHashOf(`${launch.key} ${turnAt(launch, work.at)}`).slice(-7)}`;

const OWN_FIX = { kind: "owner", evidence: "own-fix" } as const;
const REVIEW_COMMIT = { kind: "review", evidence: "review-commit" } as const;

export class CommitOwners {
  readonly #linking: Linking;
  readonly #branches: Branches;
  readonly #owners = new Map<CommitFact, Entry>();
  /** By the pull request's merge or squash. */
  readonly #landed = new Map<CommitFact, Entry>();
  /** By session, as are the pushes. */
  readonly #latestDirect = new Map<string | null, Entry>();
  readonly #pushes = new Map<string | null, Timeline<Work>>();

  constructor(linking: Linking, branches: Branches, launches: readonly SeatedLaunch[]) {
    this.#linking = linking;
    this.#branches = branches;
    for (const [session, own] of groupBy(launches, ({ sessionId }) => sessionId))
      this.#pushes.set(session, timelineOf(own.flatMap(findPushesOfDefaultBranch), "push"));
  }

  ownerOf(commit: CommitFact): Entry | undefined {
    return this.#owners.get(commit);
  }

  /** `itemOf` gives the item that other evidence has linked a making to. */
  assign(commits: Commits, all: readonly Making[], itemOf: (making: Making) => Entry | null | undefined): void {
    const byCommit = groupBy(all, ({ commit }) => commit);
    const hasLanded = this.#findLanded(commits);
    for (const commit of commits.all) {
      const makings = byCommit.get(commit);
      if (!makings) continue;
      const author = findAuthor(makings);
      const linked = findFirst([author, ...makings], itemOf);
      // A correction may name the direct item that the commit makes anyway.
      const named = linked?.id === directId(author) ? undefined : linked;
      const owner =
        named ??
        this.#findOwner(commits, author, hasLanded) ??
        this.#findSquashed(makings, hasLanded) ??
        this.#addDirect(commits, author, makings);
      if (!owner) continue;
      this.#owners.set(commit, owner);
      for (const making of makings) (itemOf(making) ?? owner).made.push({ commit, by: making.by });
    }
  }

  /** The items that some merge names outright. */
  #findLanded(commits: Commits): Set<Entry | undefined> {
    const named = commits.all.filter(({ branch, pr }) => branch ?? pr);
    return new Set(
      named.flatMap(({ branch, pr }) => [this.#branches.ownerOf(branch), this.#branches.ownerOfPullRequest(pr)]),
    );
  }

  #findOwner(commits: Commits, { commit, work, launch }: Making, hasLanded: Set<Entry | undefined>): Entry | undefined {
    const { catalog, config } = this.#linking;
    const own = isWorkBranch(work.branch, launch.project) ? this.#branches.ownerOf(work.branch) : undefined;
    // The outermost merge of one piece of work. That of an integration branch holds many.
    const landing = [commits.landingOf(commit), commits.withHash(commit.mergedBy), commit].find(
      (merge) => merge && (merge.branch ? isWorkBranch(merge.branch, launch.project) : merge.pr !== undefined),
    );
    if (!landing || own?.facts.length) return own;
    return getOrCreate(this.#landed, landing, () => {
      const { branch, pr } = landing;
      const known = this.#branches.ownerOfPullRequest(pr) ?? this.#branches.ownerOf(branch);
      // A branch that goes on after its merge starts another item.
      const id = branch ? (findPatternedId(branch, config.words.itemPattern) ?? branch) : `#${pr}`;
      const owner = known ?? (own && !hasLanded.has(own) ? own : catalog.item(id));
      if (branch) this.#branches.add(owner, branch);
      if (pr !== undefined) this.#branches.addPullRequest(owner, { number: pr });
      hasLanded.add(owner);
      return owner;
    });
  }

  /** An agent that squashes a branch by hand commits on the default branch what was committed on that one. */
  #findSquashed(makings: Making[], hasLanded: Set<Entry | undefined>): Entry | undefined {
    return findFirst(makings, ({ launch, work: { branch, at = 0 } }) => {
      const item = isWorkBranch(branch, launch.project) ? this.#branches.ownerOf(branch) : undefined;
      if (!item || hasLanded.has(item) || item.made.length) return undefined;
      const isCommitThere = (one: Work) => one.did === "commit" && one.branch === branch && (one.at ?? 0) >= at;
      return launch.work.some(isCommitThere) ? item : undefined;
    });
  }

  #addDirect(commits: Commits, author: Making, makings: Making[]): Entry | undefined {
    const { commit, launch, work } = author;
    if (launch.isSession && launch.framework.seats?.sessionsOnlyDirect) return undefined;
    const turn = turnAt(launch, work.at);
    const id = directId(author);
    const mended = this.#findMended(commits, author);
    const sentBack = mended ?? (answersReview(commit.subject) ? this.#latestDirect.get(launch.sessionId) : undefined);
    const [first] = sentBack?.direct?.commits ?? [];
    const fixedAt = work.did === "commit" ? work.at : writtenAt(commit);
    if (first && sentBack?.direct && sentBack.id !== id && this.#isStillOwn(launch.sessionId, first, fixedAt)) {
      const sign = mended ? OWN_FIX : REVIEW_COMMIT;
      sentBack.direct.rounds.push({ ...sign, at: turn, commit, head: null, verdicts: [] });
      return sentBack;
    }
    const item = this.#linking.catalog.item(id);
    item.direct ??= { sessionId: launch.sessionId, commits: [], rounds: [] };
    item.direct.commits.push(commit);
    this.#latestDirect.set(launch.sessionId, item);
    for (const amend of makings.filter((one) => one.launch === launch && one.work.amends)) {
      const at = turnAt(launch, amend.work.at);
      const isRound = at !== turn && this.#isStillOwn(launch.sessionId, commit, amend.work.at);
      if (isRound) item.direct.rounds.push({ kind: "owner", evidence: "amend", at, commit, head: null, verdicts: [] });
    }
    return item;
  }

  /** The direct item of the same session that wrote at least half of what a fix changes. */
  #findMended(commits: Commits, { commit, launch }: Making): Entry | undefined {
    if (!commit.blame || commits.isRevert(commit)) return undefined;
    const { lines, by } = commit.blame;
    const shares = groupBy(by, ({ sha }) => this.#owners.get(commits.withHash(sha) ?? commit));
    const [item] = [...shares].find(([, own]) => sumBy(own, (share) => share.lines) * 2 >= lines) ?? [];
    return item?.direct?.sessionId === launch.sessionId ? item : undefined;
  }

  /** Until its session is seen to push it, and for a day at most, a commit has only its owner for a gate. */
  #isStillOwn(sessionId: string | null, commit: CommitFact, at = Number.POSITIVE_INFINITY): boolean {
    const since = writtenAt(commit);
    return at - since <= DAY && at <= (this.#pushes.get(sessionId)?.firstFrom(since)?.at ?? at);
  }
}
