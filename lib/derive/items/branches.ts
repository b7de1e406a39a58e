// Which branches and pull requests belong to which item.

import type { Mentions, Project, PullRequest, RecordedLaunch, SeatedLaunch, Vocabulary, Work } from "../../model";
import { markedInBranch } from "../../text/fields";
import { nameKey, ticketsIn } from "../../text/mentions";
import { getOrCreate, onlyValue, unique } from "../../util";
import type { Catalog, Entry } from "./catalog";

/** Work is merged into these. Without a repository, the usual names stand in for its default branch. */
const SHARED = /^(?:HEAD|main|master|trunk|develop|integration\/.*)$/;

export function isWorkBranch(branch: string | null | undefined, project: Project): branch is string {
  if (!branch || SHARED.test(branch)) return false;
  return project.histories.every(
    (history) => history.branch !== branch && !history.branch.endsWith(`origin/${branch}`),
  );
}

function branchesWhere({ work }: RecordedLaunch, did: Work["did"], project: Project): string[] {
  const branches = work.map((one) => (one.did === did ? one.branch : undefined));
  return unique(branches).filter((branch) => isWorkBranch(branch, project));
}

const branchesMadeBy = (launch: RecordedLaunch, project: Project) =>
  [branchesWhere(launch, "push", project), branchesWhere(launch, "create-branch", project)].find((list) => list.length);

/** The one branch that it pushed, else created, else edited on, else stood on last. Of several, none is guessed at. */
export function findBranch(launch: SeatedLaunch): string | undefined {
  const { parent, project } = launch;
  const edited = onlyValue(branchesWhere(launch, "edit", project));
  if (launch.isSession) return edited;
  const stood = edited ?? launch.branch;
  // A helper stands in its builder's worktree, whose branch may be pushed under another name.
  const isHelper = parent && !parent.isSession && parent.branch === stood && isWorkBranch(stood, project);
  const made = branchesMadeBy(launch, project) ?? (isHelper ? branchesMadeBy(parent, project) : undefined);
  if (made) return onlyValue(made);
  return isWorkBranch(stood, project) ? stood : undefined;
}

/** Each work branch that it edited or committed on. */
export const builtBranches = (launch: SeatedLaunch): string[] =>
  unique((["edit", "commit"] as const).flatMap((did) => branchesWhere(launch, did, launch.project)));

/** The list with the pull request in it once, with its repository where any record names that. */
export function withPullRequest(prs: readonly PullRequest[], pr: PullRequest): PullRequest[] {
  const same = prs.findIndex(({ number, repo }) => number === pr.number && (!repo || !pr.repo || repo === pr.repo));
  if (same < 0) return [...prs, pr];
  return pr.repo ? prs.with(same, pr) : [...prs];
}

export class Branches {
  readonly #catalog: Catalog;
  readonly #byBranch = new Map<string, Set<Entry>>();
  /** By `nameKey` of a branch or of a ticket id in its name. */
  readonly #byName = new Map<number, Set<Entry>>();
  readonly #byPullRequest = new Map<number, Set<Entry>>();

  readonly #vocabulary: Vocabulary;

  constructor(catalog: Catalog, vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#catalog = catalog;
  }

  add(item: Entry, branch: string): void {
    const owners = getOrCreate(this.#byBranch, branch, () => new Set());
    if (owners.has(item)) return;
    owners.add(item);
    for (const name of [branch, ...ticketsIn(branch)])
      getOrCreate(this.#byName, nameKey(name), () => new Set()).add(item);
  }

  addPullRequest(item: Entry, pr: PullRequest): void {
    getOrCreate(this.#byPullRequest, pr.number, () => new Set()).add(item);
    item.prs = withPullRequest(item.prs, pr);
  }

  /** Its one item. A branch named for a known item, as `<id>`, `<id>-…` or by a ticket id, is that item's. */
  ownerOf(branch: string | undefined): Entry | undefined {
    if (!branch) return undefined;
    const owners = this.#byBranch.get(branch);
    if (owners) return onlyValue([...owners]);
    const named =
      this.#catalog.get(branch) ??
      this.#catalog.get(markedInBranch(branch, this.#vocabulary)?.item) ??
      onlyValue(ticketsIn(branch).flatMap((id) => this.#catalog.get(id) ?? []));
    if (named) return named;
    const opening = this.#catalog.namedIn(branch);
    const isPrefix = opening?.facts.length && branch.toLowerCase().startsWith(`${opening.id.toLowerCase()}-`);
    return isPrefix ? opening : undefined;
  }

  ownerOfPullRequest(number: number | undefined): Entry | undefined {
    return onlyValue([...((number && this.#byPullRequest.get(number)) || [])]);
  }

  /** A builder's branch that no item has yet becomes one. */
  claim(branch: string, id: string): void {
    if (!this.#byBranch.has(branch)) this.add(this.ownerOf(branch) ?? this.#catalog.item(id), branch);
  }

  /** The one item that all their references fit: a ticket may have several branches, of which one is named. */
  mentionedIn(texts: Mentions[]): Entry | undefined {
    const referred = texts.flatMap(({ names = [], prs = [] }) => [
      ...names.flatMap((name) => this.#byName.get(name) ?? []),
      ...prs.flatMap((number) => this.#byPullRequest.get(number) ?? []),
    ]);
    return onlyValue([...(referred[0] ?? [])].filter((item) => referred.every((items) => items.has(item))));
  }

  /** A session's `pr-link` may be a subagent's pull request, so it ranks last. */
  addOpened(launches: readonly SeatedLaunch[], itemOf: (launch: SeatedLaunch) => Entry | null | undefined): void {
    for (const step of ["open-pr", "link-pr"]) {
      for (const launch of launches) {
        for (const { did, pr, branch } of launch.work) {
          if (did !== step || !pr || (did === "link-pr" && this.#byPullRequest.has(pr.number))) continue;
          const isOwn =
            launch.role === "builder" && (!isWorkBranch(branch, launch.project) || branch === findBranch(launch));
          const item = isOwn ? (itemOf(launch) ?? this.ownerOf(findBranch(launch))) : this.ownerOf(branch);
          if (item) this.addPullRequest(item, pr);
        }
      }
    }
  }

  /** Where a person opened a pull request, only its merge commit names its branch. */
  addMerged(): void {
    for (const { commits } of this.#catalog.project.histories) {
      for (const { pr, branch } of commits) {
        const owners = branch ? this.#byBranch.get(branch) : undefined;
        if (pr && owners && !this.#byPullRequest.has(pr)) this.#byPullRequest.set(pr, new Set(owners));
      }
    }
  }

  /** A branch that several items share shows the merge of none, except of the phases that were locked on it. */
  settle(): void {
    for (const [branch, owners] of this.#byBranch) {
      for (const item of owners) {
        const phase = item.facts.findLast(({ via }) => via === "phase");
        const isItsOwn = phase ? phase.status === "done" : owners.size === 1;
        if (isItsOwn && !item.branches.includes(branch)) item.branches.push(branch);
      }
    }
  }
}
