// An old ledger's starts name no agent, though its stops, transcripts and hooks do. Each launch must still count once.
import { firstOf, groupBy } from "../collections";
import type { Sighted } from "../team";
import type { Seen } from "./join";
import { seatOf, seatOfType } from "./seat";

const descriptionOf = (seen: Seen) => firstOf(seen.sightings, ({ fact }) => fact.description);
const isStart = ({ fact }: Sighted) => fact.via === "ledger" && fact.at !== undefined;
const endOf = (seen: Seen) => firstOf(seen.sightings, ({ fact }) => fact.end) ?? Number.POSITIVE_INFINITY;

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
 * A start that is absent is a launch that nothing else saw. `starts` are in order of time.
 */
export function launchesOfOldStarts(starts: Sighted[], launches: Seen[]): Map<string, Seen | null> {
  if (!starts.length) return new Map();
  const unstarted = groupBy(
    launches.filter(({ sightings }) => !sightings.some(isStart)),
    (seen) => `${seen.session} ${seatOf(seen, firstOf(seen.sightings, ({ fact }) => fact.type) ?? null)}`,
  );
  // A row is in every copy of its ledger.
  const distinct = new Map(starts.map((start) => [start.key, start])).values();
  const bySeat = groupBy(distinct, ({ fact }) => `${fact.session ?? null} ${seatOfType(fact.type)}`);
  return new Map([...bySeat].flatMap(([seat, ofSeat]) => pairsAmong(ofSeat, unstarted.get(seat) ?? [])));
}
