// Reports of gates in which no verdict could be read. Any of them may have been a refusal.

import type { Item, LaunchRun, Part } from "../../model";
import { sumBy } from "../../util";

/** None where a ledger or a repair loop keeps that gate's verdicts. */
export function unreadRuns(gate: Part, item: Item | undefined): LaunchRun[] {
  const isKeptElsewhere = item?.verdicts.some(
    ({ foundIn, seat }) => foundIn === "repair-loop" || (foundIn === "ledger" && seat === gate.seat),
  );
  return gate.role === "gate" && !isKeptElsewhere ? gate.runs.filter(({ report }) => report?.unread) : [];
}

export const countUnread = (item: Item): number => sumBy(item.parts, (part) => unreadRuns(part, item).length);
