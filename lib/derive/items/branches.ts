// Which branches and pull requests belong to which item.

import type { Mentions, PullRequest } from "../../model/facts";
import type { SeatedLaunch } from "../../model/launch";
import type { Vocabulary } from "../../model/vocabulary";
import { markedInBranch } from "../../text/fields";
import { nameKey, ticketsIn } from "../../text/mentions";
import { entryOf, soleOf } from "../../util/collections";
import { findBranch, isWorkBranch } from "./branch-names";
import type { Catalog, Entry } from "./catalog";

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
    const owners = entryOf(this.#byBranch, branch, () => new Set());
    if (owners.has(item)) return;
    owners.add(item);
    for (const name of [branch, ...ticketsIn(branch)]) entryOf(this.#byName, nameKey(name), () => new Set()).add(item);
  }

  addPullRequest(item: Entry, pr: PullRequest): void {
    entryOf(this.#byPullRequest, pr.number, () => new Set()).add(item);
    item.prs = withPullRequest(item.prs, pr);
  }

  /** Its one item. A branch named for a known item, as `<id>`, `<id>-…` or by a ticket id, is that item's. */
  ownerOf(branch: string | undefined): Entry | undefined {
    if (!branch) return undefined;
    const owners = this.#byBranch.get(branch);
    if (owners) return soleOf([...owners]);
    const named =
      this.#catalog.get(branch) ??
      this.#catalog.get(markedInBranch(branch, this.#vocabulary)?.item) ??
      soleOf(ticketsIn(branch).flatMap((id) => this.#catalog.get(id) ?? []));
    if (named) return named;
    const opening = this.#catalog.namedIn(branch);
    const isPrefix = opening?.facts.length && branch.toLowerCase().startsWith(`${opening.id.toLowerCase()}-`);
    return isPrefix ? opening : undefined;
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
    return soleOf([...(referred[0] ?? [])].filter((item) => referred.every((items) => items.has(item))));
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
