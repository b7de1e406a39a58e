import type { CommitFact, History } from "../../model";
import { addTo, getOrCreate } from "../../util";

export const SHORTEST_HASH = 7;

/** Git cuts its times to whole seconds, so a commit can seem this much older than it is. */
export const GIT_TIME_SLACK = 999;

export const endOfSecond = (commit: CommitFact): number => commit.at + GIT_TIME_SLACK;

const hashesOf = ({ sha, formerly }: CommitFact) => (formerly ? [sha, ...formerly] : [sha]);

/** One repository's default branch, to look commits up in. */
export class Commits {
  readonly history: History;
  /** Oldest first. */
  readonly all: CommitFact[];
  readonly #byPrefix = new Map<string, CommitFact[]>();
  readonly #landings: CommitFact[];
  readonly #ranks: Map<CommitFact, number>;
  readonly #byPullRequest = new Map<number, CommitFact[]>();
  readonly #byMerge = new Map<string, CommitFact[]>();

  constructor(history: History) {
    this.history = history;
    for (const commit of history.commits)
      for (const hash of hashesOf(commit)) addTo(this.#byPrefix, hash.slice(0, SHORTEST_HASH), commit);
    this.all = history.commits.toSorted((a, b) => this.positionOf(a) - this.positionOf(b) || a.at - b.at);
    this.#landings = this.all.filter(({ position }) => position !== undefined);
    this.#ranks = new Map(this.#landings.map((commit, rank) => [commit, rank]));
    for (const commit of this.all) {
      const merge = this.mergeOf(commit);
      if (merge) addTo(this.#byMerge, merge.sha, commit);
      if (commit.pr !== undefined) addTo(this.#byPullRequest, commit.pr, commit);
    }
  }

  /** Also by a hash that it had before a rebase. */
  withHash(hash: string | null | undefined): CommitFact | undefined {
    if (!hash) return undefined;
    const found = this.#byPrefix
      .get(hash.slice(0, SHORTEST_HASH))
      ?.filter((commit) => hashesOf(commit).some((sha) => sha.startsWith(hash)));
    return found?.length === 1 ? found[0] : undefined;
  }

  withPullRequest(number: number): CommitFact[] {
    return this.#byPullRequest.get(number) ?? [];
  }

  /** The merge of the branch that it was made on. */
  mergeOf(commit: CommitFact): CommitFact | undefined {
    return this.withHash(commit.mergedBy ?? commit.landedBy);
  }

  /** Put straight on the default branch, also by way of a pull's merge. No squash, no merge, and inside neither. */
  isDirect(commit: CommitFact): boolean {
    return isPlain(commit) && !commit.landedBy && !commit.mergedBy;
  }

  /** The commit of the default branch itself that brought it in. */
  landingOf(commit: CommitFact): CommitFact {
    return this.withHash(commit.landedBy) ?? commit;
  }

  positionOf(commit: CommitFact): number {
    return this.landingOf(commit).position ?? 0;
  }

  /** A squash may quote the revert of a commit that never left its pull request. That does not make it one. */
  isRevert({ reverts }: CommitFact): boolean {
    return reverts?.title !== undefined || (reverts?.shas?.some((sha) => this.withHash(sha)) ?? false);
  }

  /** The next (1) or previous (-1) landing. One that the branch holds passes over those that it no longer does. */
  beside(commit: CommitFact, step: 1 | -1): CommitFact | undefined {
    let rank = (this.#ranks.get(this.landingOf(commit)) ?? Number.NaN) + step;
    while (!commit.isAside && this.#landings[rank]?.isAside) rank += step;
    return this.#landings[rank];
  }

  /** The commit and, for a merge, all that it brought in. */
  within(commit: CommitFact): CommitFact[] {
    const found = new Set([commit]);
    for (const { sha } of found) for (const inner of this.#byMerge.get(sha) ?? []) found.add(inner);
    return [...found];
  }
}

const known = new WeakMap<History, Commits>();

export const indexCommits = (history: History): Commits => getOrCreate(known, history, () => new Commits(history));

/** Pushed, rebased or fast-forwarded: it may be one of a series, and it may have landed later than its time says. */
export const isPlain = (commit: CommitFact): boolean => !commit.isMerge && commit.pr === undefined;

const LONGEST_REBASE = 60_000;

/** A rebase commits a whole series anew within moments, so each commit was written before the one below it landed. */
export const wereRebasedTogether = (earlier: CommitFact, later: CommitFact): boolean =>
  isPlain(earlier) &&
  isPlain(later) &&
  Math.abs(later.at - earlier.at) <= LONGEST_REBASE &&
  (earlier.authoredAt ?? earlier.at) < earlier.at &&
  (later.authoredAt ?? later.at) < earlier.at;
