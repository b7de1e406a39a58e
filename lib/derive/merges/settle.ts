// An item's status and fix rounds, once git has been asked.

import type { Merge, ReviewedItem, SettledItem } from "../../model";
import { latest } from "../../util";
import { lastDecision, statusFacts, unseenMerge } from "../items/describe";
import { countRounds } from "./rounds";

function lastActivity({ facts, parts, verdicts }: ReviewedItem): number | null {
  const times = [...parts.map(({ end, at }) => end ?? at), verdicts.at(-1)?.at, facts.at(-1)?.at];
  return times.reduce<number | null>(latest, null);
}

/** The steward's word comes first, then git's, then that of the item's own records. */
export function settleItem(item: ReviewedItem, inGit: Merge | undefined): SettledItem {
  const corrected = lastDecision(item.decisions, "status")?.status;
  let merge = inGit ?? item.statedMerge;
  if (corrected) merge = corrected === "merged" ? (merge ?? unseenMerge(undefined, "correction")) : null;
  const events = statusFacts(item.facts);
  const status = merge ? "merged" : (corrected ?? events.at(-1)?.status ?? "open");
  // A status can be recorded again long after, so the first of the closing run counts.
  const closed = status === "open" ? undefined : events[events.findLastIndex((event) => event.status !== status) + 1];
  const at = merge?.at ?? closed?.at ?? lastActivity(item);
  return { ...item, status, merge, at, ...countRounds(item, merge) };
}
