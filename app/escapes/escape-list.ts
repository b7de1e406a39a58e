import { type Escape, type Item, matchesItem } from "../../lib/model";
import type { Proposal } from "../../lib/reports/rule/proposal";
import { addTo, isoOf, isWithin } from "../../lib/util";
import type { Column } from "../components/column";
import type { View } from "../components/view";
import { knownProposals } from "../proposals/picked";

export interface EscapeCase {
  item: Item;
  escape: Escape;
  /** Those whose evidence holds the item. */
  proposals: Proposal[];
}

export function casesOf({ team, filter }: View, items: Item[]): EscapeCase[] {
  if (!items.some(({ escapes }) => escapes.length)) return [];
  const resting = new Map<Item, Proposal[]>();
  for (const proposal of knownProposals(team, filter)) {
    const stints = [...proposal.counted, ...proposal.leftOut.map(({ stint }) => stint)];
    for (const { item, escapes } of stints) if (escapes.length) addTo(resting, item, proposal);
  }
  return items.flatMap((item) =>
    item.escapes.map((found) => ({ item, escape: found, proposals: resting.get(item) ?? [] })),
  );
}

export const holdsUp = ({ escape: found, proposals }: EscapeCase): boolean =>
  proposals.some(({ status, liveEscapes }) => status === "review" && liveEscapes.some((live) => live.escape === found));

/** Those of the period, newest first. One that holds up a proposal is there whatever the period. */
export function escapeList(view: View): EscapeCase[] {
  const { team, filter } = view;
  const timeOf = (one: EscapeCase) => one.escape.at ?? one.item.at ?? 0;
  const items = team.items.filter((item) => item.escapes.length && matchesItem(item, filter));
  return casesOf(view, items)
    .filter(
      (one) =>
        holdsUp(one) || [one.escape.at, one.item.at, one.escape.ruling?.at].some((at) => isWithin(at, filter.period)),
    )
    .sort((a, b) => timeOf(b) - timeOf(a));
}

export const ESCAPE_COLUMNS: Column<EscapeCase>[] = [
  { header: "Project", value: ({ item }) => item.project.id },
  { header: "Item", value: ({ item }) => item.id },
  { header: "Title", value: ({ item }) => item.title },
  { header: "Escape", value: (one) => one.escape.id },
  { header: "Kind", value: (one) => one.escape.kind },
  { header: "Status", value: (one) => one.escape.status },
  { header: "Time", value: ({ escape: { at } }) => isoOf(at) },
  { header: "Evidence", value: (one) => one.escape.summary },
  { header: "Reason for the ruling", value: (one) => one.escape.ruling?.reason ?? null },
];
