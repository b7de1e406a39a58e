// Which items the words of a commit name: its trailers, its branch and its subject.

import type { CommitFact } from "../../model/facts";
import type { ReviewedItem } from "../../model/item";
import { mentionsIn, nameKey, ticketsIn } from "../../text/mentions";
import { addTo, soleOf, unique } from "../../util/collections";

export const isInLedger = (item: ReviewedItem): boolean =>
  item.facts.some(({ via }) => via === "ledger" || via === "plan");

export class ItemNames {
  readonly #byId = new Map<string, ReviewedItem>();
  readonly #byBranch = new Map<string, ReviewedItem[]>();
  readonly #byBranchKey = new Map<number, ReviewedItem[]>();
  readonly #byTicket = new Map<string, ReviewedItem[]>();

  constructor(items: ReviewedItem[]) {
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

  inTrailers(commit: CommitFact): ReviewedItem[] {
    return (commit.items ?? []).flatMap((id) => this.#byId.get(id.toLowerCase()) ?? this.#withTicket(id.toUpperCase()));
  }

  /** A team with a ledger names a branch `<id>` or `<id>-…`. The longest id wins: `cart-total` is no branch of `cart`. */
  ofBranch(commit: CommitFact): ReviewedItem[] {
    const branch = commit.branch?.toLowerCase() ?? "";
    const known = this.#byBranch.get(branch);
    for (let end = branch.length; !known && end > 0; end = branch.lastIndexOf("-", end - 1)) {
      const item = this.#byId.get(branch.slice(0, end));
      if (item && isInLedger(item)) return [item];
    }
    return known ?? [];
  }

  /** A ticket counts only in capitals, so that `node-20` in a subject does not merge the branch `try-node-20`. */
  inSubject({ subject }: CommitFact): ReviewedItem[] {
    const branches = this.#byBranchKey.size ? (mentionsIn(subject).names ?? []) : [];
    return unique([
      ...branches.flatMap((key) => soleOf(this.#byBranchKey.get(key)) ?? []),
      ...ticketsIn(subject).flatMap((ticket) => this.#withTicket(ticket)),
    ]);
  }

  #withTicket(ticket: string): ReviewedItem[] {
    const item = soleOf(this.#byTicket.get(ticket));
    return item ? [item] : [];
  }
}
