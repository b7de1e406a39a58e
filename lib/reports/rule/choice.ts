import { groupBy, isPresent } from "../../util/collections";
import { compareSettings } from "../outcomes/rows";
import type { Proposal } from "./proposal";

/** A row of a table with tiers holds on every host, so its hosts' classes share one change. */
const rowKey = ({ row }: Proposal) => (row.table.tiered ? `${row.project.id}\n${row.seat}\n${row.tier}` : row.classKey);

const bestFirst = (a: Proposal, b: Proposal) =>
  Number(b.direction === "up") - Number(a.direction === "up") ||
  (b.saving?.perItem ?? 0) - (a.saving?.perItem ?? 0) ||
  compareSettings(b.to, a.to);

/** The ready changes that can be exported together: a step up, else the largest saving, else the smallest step. */
export function onePerClass(proposals: Proposal[]): Proposal[] {
  const ready = proposals.filter(({ status, isSuperseded }) => status === "ready" && !isSuperseded);
  return [...groupBy(ready, rowKey).values()].map((rivals) => rivals.sort(bestFirst)[0]).filter(isPresent);
}
