// An item's status and fix rounds, once git has been asked.

import { type Merge, type ReviewedItem, type Round, type SettledItem, type Verdict, workStarts } from "../../model";
import { isSameHead } from "../../text/fields";
import { latest } from "../../util";
import { lastDecision, statusFacts, unseenMerge } from "../items/describe";
import { isBeforeMerge } from "./merges";

function findRound(fix: Verdict, rounds: Round[], builds: () => number[]): Round | undefined {
  const { head, iteration } = fix;
  if (iteration !== undefined) return rounds.find(({ verdicts }) => verdicts[0]?.iteration === iteration);
  const onHead = head && rounds.find((round) => round.head && isSameHead(round.head, head));
  const last = rounds.at(-1);
  if (onHead || !last || (head && last.head)) return onHead || undefined;
  const since = last.verdicts.at(-1)?.order ?? 0;
  return builds().some((order) => order > since && order <= fix.order) ? undefined : last;
}

/** Each head that drew a FIX before the merge. Where heads are unknown, only a builder's run starts a new one. */
function countRounds(item: ReviewedItem, merge: Merge | null): Round[] {
  const builds = () => item.launches.filter((launch) => launch.role === "builder").flatMap(workStarts);
  const rounds: Round[] = [];
  for (const fix of item.verdicts) {
    if (fix.verdict !== "FIX" || !isBeforeMerge(item, merge, fix)) continue;
    const round = findRound(fix, rounds, builds);
    if (round) rounds[rounds.indexOf(round)] = { head: round.head ?? fix.head, verdicts: [...round.verdicts, fix] };
    else rounds.push({ head: fix.head, verdicts: [fix] });
  }
  return rounds;
}

function lastActivity({ facts, launches, verdicts }: ReviewedItem): number | null {
  const times = [...launches.map(({ end, at }) => end ?? at), verdicts.at(-1)?.at, facts.at(-1)?.at];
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
  const rounds = countRounds(item, merge);
  const fixRounds = item.verdicts.length ? rounds.length : null;
  return { ...item, status, merge, at: merge?.at ?? closed?.at ?? lastActivity(item), rounds, fixRounds };
}
