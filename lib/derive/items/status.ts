// What an item's own records and the steward say of it.

import type { Decision, ItemFact } from "../../model/facts";
import type { Item, Merge } from "../../model/team";
import { firstOf } from "../../util/collections";
import { earliest, latest } from "../../util/time";

const lastDecision = <Kind extends Decision["kind"]>({ decisions }: Item, kind: Kind) =>
  decisions.findLast((decision): decision is Extract<Decision, { kind: Kind }> => decision.kind === kind);

/** A ledger has the events, and a plan only the state when it was last read. */
function statusFacts({ facts }: Item): ItemFact[] {
  const events = facts.filter(({ via }) => via === "ledger");
  return events.length ? events : facts.filter(({ status }) => status);
}

const unseenMerge = (at: number | undefined, foundBy: Merge["foundBy"]): Merge => ({
  at: at ?? null,
  foundBy,
  commit: null,
  commits: [],
  linesAdded: null,
});

/** All that holds before git is asked. */
export function describe(item: Item): void {
  const { facts, launches } = item;
  const newestFirst = facts.toReversed();
  const builder = launches.find((launch) => launch.role === "builder");
  item.title = firstOf(newestFirst, (fact) => fact.title) ?? builder?.description ?? null;
  item.repo = firstOf(newestFirst, (fact) => fact.repo) ?? null;
  item.tier =
    lastDecision(item, "tier")?.tier ??
    firstOf(newestFirst, (fact) => fact.tier) ??
    builder?.brief.tier ??
    firstOf(launches, (launch) => launch.brief.tier) ??
    null;
  for (const launch of launches) launch.tier = item.tier ?? launch.tier;
  item.addedAt = facts.find((fact) => fact.added)?.at ?? earliest(launches[0]?.at ?? null, facts[0]?.at);
  const events = statusFacts(item);
  const status = events.at(-1)?.status ?? "open";
  const merged = (status === "merged" || status === "done") && events.find((fact) => fact.status === "merged");
  item.status = status;
  item.merge = merged ? unseenMerge(merged.at, "ledger") : null;
}

function lastActivityOf({ facts, launches, verdicts }: Item): number | null {
  const times = [...launches.map(({ end, at }) => end ?? at), verdicts.at(-1)?.at, facts.at(-1)?.at];
  return times.reduce<number | null>(latest, null);
}

/** After git has been asked. */
export function settleStatus(item: Item): void {
  const corrected = lastDecision(item, "status")?.status;
  if (corrected) item.merge = corrected === "merged" ? (item.merge ?? unseenMerge(undefined, "correction")) : null;
  item.status = item.merge ? "merged" : (corrected ?? item.status);
  // A status can be recorded again long after, so the first of the closing run counts.
  const events = statusFacts(item);
  const closed =
    item.status === "open" ? undefined : events[events.findLastIndex(({ status }) => status !== item.status) + 1];
  item.at = item.merge?.at ?? closed?.at ?? lastActivityOf(item);
}
