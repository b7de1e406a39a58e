// A ledger's start may name no agent, or a Codex task path where other records have an id. It still counts once.
import { firstOf, groupBy, isPresent } from "../collections";
import type { Sighted } from "../team";
import type { Seen } from "./join";
import { seatOf, seatOfType } from "./seat";

const descriptionOf = (seen: Seen) => firstOf(seen.sightings, ({ fact }) => fact.description);
const isStart = ({ fact }: Sighted) => fact.via === "ledger" && fact.at !== undefined;
const endOf = (seen: Seen) =>
  firstOf(seen.sightings, ({ fact }) => fact.end ?? (fact.hook?.event === "stop" ? fact.at : null)) ??
  Number.POSITIVE_INFINITY;

/** Within one seat of one session: by description, else with the launch that ends next. */
function pairsAmong(starts: Sighted[], launches: Seen[]): [string, Seen | null][] {
  const free = new Set(launches.toSorted((a, b) => endOf(a) - endOf(b)));
  const pairs: [string, Seen | null][] = [];
  const take = (start: Sighted, fits: (seen: Seen) => boolean) => {
    const seen = [...free].find((one) => endOf(one) >= (start.fact.at ?? 0) && fits(one));
    if (seen) free.delete(seen);
    return seen;
  };
  const rest = starts.filter((start) => {
    const seen = start.fact.description && take(start, (one) => descriptionOf(one) === start.fact.description);
    if (seen) pairs.push([start.key, seen]);
    return !seen;
  });
  let busyUntil = 0;
  for (const [index, start] of rest.entries()) {
    const seen = take(start, (one) => !start.fact.description || !descriptionOf(one));
    if (!seen) continue;
    const isAlone = busyUntil <= (start.fact.at ?? 0) && endOf(seen) <= (rest[index + 1]?.fact.at ?? endOf(seen));
    pairs.push([start.key, isAlone ? seen : null]);
    busyUntil = endOf(seen);
  }
  return pairs;
}

/**
 * By each start's key, its launch. Null where several ran side by side: it is one of them, and which would be a guess.
 * A start that is absent is a launch that nothing else saw.
 */
export function launchesOfStarts(starts: Sighted[], launches: Seen[]): Map<string, Seen | null> {
  if (!starts.length) return new Map();
  const unstarted = groupBy(
    launches.filter(({ sightings }) => !sightings.some(isStart)),
    (seen) => `${seen.session} ${seatOf(seen, firstOf(seen.sightings, ({ fact }) => fact.type) ?? null)}`,
  );
  // A row is in every copy of its ledger.
  const distinct = [...new Map(starts.map((start) => [start.key, start])).values()];
  distinct.sort((a, b) => (a.fact.at ?? 0) - (b.fact.at ?? 0));
  const bySeat = groupBy(distinct, ({ fact }) => `${fact.session ?? null} ${seatOfType(fact.type)}`);
  return new Map([...bySeat].flatMap(([seat, ofSeat]) => pairsAmong(ofSeat, unstarted.get(seat) ?? [])));
}

const isPath = ({ agent }: Seen) => agent.startsWith("/");

/** A rollout holds both the path and the id. Without one, they are joined only where nothing else fits. */
export function withPathsJoined(launches: Seen[]): Seen[] {
  const starts = new Map(launches.filter(isPath).map((seen) => [seen, seen.sightings.find(isStart)]));
  if (!starts.size) return launches;
  const unrolled = launches.filter((seen) => !isPath(seen) && seen.sightings[0]?.fact.via !== "transcript");
  const joined = launchesOfStarts([...starts.values()].filter(isPresent), unrolled);
  return launches.filter((seen) => {
    const same = joined.get(starts.get(seen)?.key ?? "");
    same?.sightings.push(...seen.sightings);
    return !same;
  });
}
