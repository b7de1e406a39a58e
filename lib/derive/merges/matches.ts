// The commits that show an item on the default branch.

import type { CommitFact, History, Merge, ReviewedItem } from "../../model";
import { findMentions, nameKey, ticketsIn } from "../../text/mentions";
import { addTo, DAY, earliest, folderName, groupBy, isPresent, onlyValue, unique } from "../../util";
import { type Commits, endOfSecond } from "../commits/commits";

export const isInLedger = (item: ReviewedItem): boolean =>
  item.facts.some(({ via }) => via === "ledger" || via === "plan");

/** Which items the words of a commit name: its trailers, its branch and its subject. */
export class ItemNames<Named extends ReviewedItem> {
  readonly #byId = new Map<string, Named>();
  readonly #byBranch = new Map<string, Named[]>();
  readonly #byBranchKey = new Map<number, Named[]>();
  readonly #byTicket = new Map<string, Named[]>();

  constructor(items: readonly Named[]) {
    for (const item of items) {
      this.#byId.set(item.id.toLowerCase(), item);
      for (const branch of item.branches) {
        addTo(this.#byBranch, branch.toLowerCase(), item);
        addTo(this.#byBranchKey, nameKey(branch), item);
      }
      for (const name of [item.id, ...item.branches]) {
        for (const ticket of ticketsIn(name)) addTo(this.#byTicket, ticket.toUpperCase(), item);
      }
    }
  }

  inTrailers(commit: CommitFact): Named[] {
    return (commit.items ?? []).flatMap((id) => this.#byId.get(id.toLowerCase()) ?? this.withTicket(id.toUpperCase()));
  }

  /** A team with a ledger names a branch `<id>` or `<id>-…`. The longest id wins: `cart-total` is no branch of `cart`. */
  ofBranch(commit: Pick<CommitFact, "branch">): Named[] {
    const branch = commit.branch?.toLowerCase() ?? "";
    const known = this.#byBranch.get(branch);
    for (let end = branch.length; !known && end > 0; end = branch.lastIndexOf("-", end - 1)) {
      const item = this.#byId.get(branch.slice(0, end));
      if (item && isInLedger(item)) return [item];
    }
    return known ?? [];
  }

  /** A ticket counts only in capitals, so that `node-20` in a subject does not merge the branch `try-node-20`. */
  inSubject({ subject }: CommitFact): Named[] {
    const branches = this.#byBranchKey.size ? (findMentions(subject).names ?? []) : [];
    return unique([
      ...branches.flatMap((key) => onlyValue(this.#byBranchKey.get(key)) ?? []),
      ...ticketsIn(subject).flatMap((ticket) => this.withTicket(ticket)),
    ]);
  }

  withTicket(ticket: string): Named[] {
    const item = onlyValue(this.#byTicket.get(ticket));
    return item ? [item] : [];
  }
}

export interface Match {
  commit: CommitFact;
  by: Merge["foundBy"];
}

/** By name alone, because a fork and a transferred repository keep the name and change the owner. */
export const isRepository = (repo: string | null | undefined, { origin, origins = [] }: History): boolean =>
  !repo || !origin || [origin, ...origins].some((own) => folderName(own) === folderName(repo));

/** When the work is known to have begun. A review or a closing row may come after the merge. */
export const startOf = (item: ReviewedItem): number | null =>
  earliest(item.facts.find(({ added }) => added)?.at ?? null, item.parts.find(({ role }) => role === "builder")?.at);

const matching = (commits: (CommitFact | undefined)[], by: Match["by"]): Match[] =>
  commits.filter(isPresent).map((commit) => ({ commit, by }));

/** Names are used again, and a gate may be shown the commit that the work began from. */
function sinceStart(item: ReviewedItem, matches: Match[], commits: Commits): Match[] {
  if (!matches.length) return matches;
  const start = startOf(item);
  const since = matches.filter(({ commit }) => endOfSecond(commits.landingOf(commit)) >= (start ?? item.addedAt ?? 0));
  return since.length || start !== null ? since : matches.slice(-1);
}

const LANDING_TIME = 7 * DAY;
const FEWEST_TELLING = 2;

/**
 * The names that the repository had before any read saw it. Most pull requests that were opened under such a name land
 * here soon after their work began, which another repository's numbers do not.
 */
function findFormerNames(items: ReviewedItem[], commits: Commits): Set<string | undefined> {
  const opened = items.flatMap((item) =>
    item.prs.flatMap((pr) =>
      isRepository(pr.repo, commits.history) ? [] : { ...pr, start: startOf(item) ?? Infinity },
    ),
  );
  const landsHere = ({ number, start }: (typeof opened)[number]) =>
    commits.withPullRequest(number).some((commit) => endOfSecond(commit) >= start && commit.at - start <= LANDING_TIME);
  const isFormer = (prs: typeof opened) => prs.filter(landsHere).length > Math.max(FEWEST_TELLING, prs.length / 2);
  return new Set([...groupBy(opened, ({ repo }) => repo)].flatMap(([name, prs]) => (isFormer(prs) ? [name] : [])));
}

function byNumberOrHash(item: ReviewedItem, commits: Commits, formerNames: Set<string | undefined>): Match[] {
  const hashes = item.facts.flatMap((fact) => fact.commits ?? []).map((hash) => commits.withHash(hash));
  const prs = item.prs
    .filter((pr) => isRepository(pr.repo ?? item.repo, commits.history) || formerNames.has(pr.repo))
    .flatMap((pr) => commits.withPullRequest(pr.number));
  return [...matching(prs, "pull-request"), ...matching(hashes, "hash")];
}

function byLastHead(item: ReviewedItem, commits: Commits): Match[] {
  const commit = commits.withHash(item.verdicts.findLast(({ head }) => head)?.head);
  // Uncommitted work is reviewed on the commit below it, which is often another pull request's.
  return commit?.pr === undefined || item.statedMerge ? matching([commit], "head") : [];
}

/** A subject is too weak to overrule a ledger that says the work has not ended. */
const mayMatchSubject = (item: ReviewedItem) =>
  !isInLedger(item) || item.statedMerge !== null || item.facts.at(-1)?.status === "done";

/** A phase shares its branch with the others, so it goes with the branch only once its gate has locked. */
const isUnlockedPhase = (item: ReviewedItem) => item.facts.findLast(({ via }) => via === "phase")?.status === "open";

function byWords(
  commits: Commits,
  namedBy: (commit: CommitFact) => [ReviewedItem[], Match["by"]][],
): Map<ReviewedItem, Match[]> {
  const found = new Map<ReviewedItem, Match[]>();
  for (const commit of commits.all) {
    for (const [items, by] of namedBy(commit)) for (const item of items) addTo(found, item, { commit, by });
  }
  return found;
}

export function matchCommits(commits: Commits, items: ReviewedItem[]): Map<ReviewedItem, Match[]> {
  const names = new ItemNames(items);
  const formerNames = findFormerNames(items, commits);
  const candidates = items.filter((item) => !isUnlockedPhase(item) && !item.direct);
  const matches = new Map<ReviewedItem, Match[]>();
  const named = byWords(commits, (commit) =>
    commit.branch || commit.items
      ? [
          [names.ofBranch(commit), "branch"],
          [names.inTrailers(commit), "trailer"],
        ]
      : [],
  );
  for (const item of candidates) {
    const found = [...byNumberOrHash(item, commits, formerNames), ...sinceStart(item, named.get(item) ?? [], commits)];
    if (found.length) matches.set(item, found);
  }

  const taken = new Set([...matches.values()].flatMap((found) => found.map(({ commit }) => commit)));
  let inSubjects: Map<ReviewedItem, Match[]> | undefined;
  for (const item of candidates.filter((candidate) => !matches.has(candidate))) {
    const isOthers = ({ commit }: Match) => taken.has(commit) || (item.prs.length > 0 && commit.pr !== undefined);
    const usable = (weak: Match[] = []) => sinceStart(item, weak, commits).filter((match) => !isOthers(match));
    // Another item's landing may hold the same lines, as when two builders tried one task.
    const made = item.made.filter((one) => commits.withHash(one.commit.sha) && (one.by === "commit" || !isOthers(one)));
    let found: Match[] = made.length ? made : usable(byLastHead(item, commits));
    if (!found.length && mayMatchSubject(item)) {
      inSubjects ??= byWords(commits, (commit) =>
        commits.isRevert(commit) ? [] : [[names.inSubject(commit), "subject"]],
      );
      found = usable(inSubjects.get(item));
    }
    if (found.length) matches.set(item, found);
  }
  return matches;
}
