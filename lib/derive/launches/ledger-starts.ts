// A ledger's start may name no agent, or a Codex task path where other records have an id. It still counts once.

import type { StoredSighting } from "../../model";
import { findFirst, groupBy, isPresent } from "../../util";
import type { JoinedLaunch } from "./join";
import { nameSeat, seatOfType } from "./seat";

const descriptionOf = (launch: JoinedLaunch) => findFirst(launch.sightings, ({ fact }) => fact.description);
const isStart = ({ fact }: StoredSighting) => fact.via === "ledger" && fact.at !== undefined;
const endOf = (launch: JoinedLaunch) =>
  findFirst(launch.sightings, ({ fact }) => fact.end ?? (fact.hook?.event === "stop" ? fact.at : null)) ??
  Number.POSITIVE_INFINITY;

/** Within one seat of one session: by description, else with the launch that ends next. */
function pairStarts(starts: StoredSighting[], launches: JoinedLaunch[]): [string, JoinedLaunch | null][] {
  const free = new Set(launches.toSorted((a, b) => endOf(a) - endOf(b)));
  const pairs: [string, JoinedLaunch | null][] = [];
  const take = (start: StoredSighting, fits: (launch: JoinedLaunch) => boolean) => {
    const launch = [...free].find((one) => endOf(one) >= (start.fact.at ?? 0) && fits(one));
    if (launch) free.delete(launch);
    return launch;
  };
  const rest = starts.filter((start) => {
    const launch = start.fact.description && take(start, (one) => descriptionOf(one) === start.fact.description);
    if (launch) pairs.push([start.key, launch]);
    return !launch;
  });
  let busyUntil = 0;
  for (const [index, start] of rest.entries()) {
    const launch = take(start, (one) => !start.fact.description || !descriptionOf(one));
    if (!launch) continue;
    const isAlone = busyUntil <= (start.fact.at ?? 0) && endOf(launch) <= (rest[index + 1]?.fact.at ?? endOf(launch));
    pairs.push([start.key, isAlone ? launch : null]);
    busyUntil = endOf(launch);
  }
  return pairs;
}

/**
 * By each start's key, its launch. Null where several ran side by side: it is one of them, and which would be a guess.
 * A start that is absent is a launch that nothing else saw.
 */
export function launchesOfStarts(starts: StoredSighting[], launches: JoinedLaunch[]): Map<string, JoinedLaunch | null> {
  if (!starts.length) return new Map();
  const unstarted = groupBy(
    launches.filter(({ sightings }) => !sightings.some(isStart)),
    (launch) => `${launch.session} ${nameSeat(launch, findFirst(launch.sightings, ({ fact }) => fact.type) ?? null)}`,
  );
  // A row is in every copy of its ledger.
  const distinct = [...new Map(starts.map((start) => [start.key, start])).values()];
  distinct.sort((a, b) => (a.fact.at ?? 0) - (b.fact.at ?? 0));
  const bySeat = groupBy(distinct, ({ fact }) => `${fact.session ?? null} ${seatOfType(fact.type)}`);
  return new Map([...bySeat].flatMap(([seat, ofSeat]) => pairStarts(ofSeat, unstarted.get(seat) ?? [])));
}

const isPath = ({ agent }: JoinedLaunch) => agent.startsWith("/");

/** A rollout holds both the path and the id. Without one, they are joined only where nothing else fits. */
export function withPathsJoined(launches: JoinedLaunch[]): JoinedLaunch[] {
  const starts = new Map(launches.filter(isPath).map((launch) => [launch, launch.sightings.find(isStart)]));
  if (!starts.size) return launches;
  const unrolled = launches.filter((launch) => !isPath(launch) && launch.sightings[0]?.fact.via !== "transcript");
  const joined = launchesOfStarts([...starts.values()].filter(isPresent), unrolled);
  return launches.filter((launch) => {
    const same = joined.get(starts.get(launch)?.key ?? "");
    same?.sightings.push(...launch.sightings);
    return !same;
  });
}
