// Each response counts once, for the agent that made it.

import type { Source } from "../../model/evidence";
import type { Sighting } from "../../model/facts";
import { sumResponses } from "../../model/usage/packed";
import { mergeResponse, REQUESTED_HERE, type Response, type Usage, WEAK_ID } from "../../model/usage/response";
import { addTo, entryOf, groupBy } from "../../util/collections";
import { withoutIncluded } from "./included-usage";
import type { JoinedLaunch } from "./join";
import { isOverhead } from "./seat";

interface Actor {
  launch: JoinedLaunch;
  fact: Sighting;
}

interface Claim extends Actor {
  response: Response;
}

/** The likeliest maker first. A copy keeps its time, so what decides is when the file that holds it began. */
const compareClaims = (a: Claim, b: Claim) =>
  (b.response.flags & REQUESTED_HERE) - (a.response.flags & REQUESTED_HERE) ||
  Number(isOverhead(a.launch)) - Number(isOverhead(b.launch)) ||
  Number(a.fact.replays ?? false) - Number(b.fact.replays ?? false) ||
  (a.fact.at ?? a.response.at) - (b.fact.at ?? b.response.at) ||
  Number(b.launch.isSession) - Number(a.launch.isSession);

const isCopy = (claim: Claim, of: Claim) =>
  !(claim.response.flags & WEAK_ID) ||
  claim.launch === of.launch ||
  claim.response.at === of.response.at ||
  claim.response.end === of.response.end;

/** One of each real response among sightings with one key. */
function originalsAmong(sightings: Claim[]): Claim[] {
  const originals: Claim[] = [];
  for (const claim of sightings.sort(compareClaims)) {
    const original = originals.find((other) => isCopy(claim, other));
    if (original) mergeResponse(original.response, { ...claim.response, producer: original.response.producer });
    else originals.push({ ...claim, response: { ...claim.response } });
  }
  return originals;
}

function subtractIncluded(usages: Map<JoinedLaunch, Usage[]>): void {
  const parents = [...usages].filter(([{ sightings }]) => sightings.some(({ fact }) => fact.includes));
  if (!parents.length) return;
  // Each id of a resumed agent has turns of its own.
  const byAgent = new Map<string | undefined, Usage[]>();
  for (const [{ sightings }, usage] of usages) {
    for (const { fact, key } of sightings.filter(({ fact }) => fact.via === "transcript")) {
      const own = usage.filter(({ producer }) => producer.actor === key);
      byAgent.set(fact.agent, own);
    }
  }
  for (const [launch, usage] of parents) {
    const listed = launch.sightings.flatMap(({ fact }) => fact.includes ?? []);
    const includes = [...new Map(listed.map((one) => [`${one.agent} ${one.at}`, one])).values()];
    const own = withoutIncluded(usage, includes, (agent) => byAgent.get(agent) ?? []);
    usages.set(launch, own);
  }
}

/** What each launch used, oldest first. */
export function divideUsage(launches: readonly JoinedLaunch[]): ReadonlyMap<JoinedLaunch, readonly Usage[]> {
  const actors = new Map<Source, Map<string, Actor>>();
  for (const launch of launches) {
    for (const { fact, source, key } of launch.sightings) {
      if (fact.via === "transcript" || fact.via === "copy")
        entryOf(actors, source, () => new Map()).set(key, { launch, fact });
    }
  }
  const usages = new Map(launches.map((launch): [JoinedLaunch, Usage[]] => [launch, []]));
  const claims = new Map<number, Claim[]>();
  for (const [source, byKey] of actors) {
    for (const usage of source.usage) {
      const actor = byKey.get(usage.producer.actor);
      if (actor) addTo(usages, actor.launch, usage);
    }
    for (const response of source.shared) {
      const actor = byKey.get(response.producer.actor);
      if (actor) addTo(claims, response.key, { ...actor, response });
    }
  }
  for (const [launch, owned] of groupBy([...claims.values()].flatMap(originalsAmong), (claim) => claim.launch)) {
    for (const usage of sumResponses(owned.map(({ response }) => response))) addTo(usages, launch, usage);
  }
  subtractIncluded(usages);
  for (const usage of usages.values()) usage.sort((a, b) => a.at - b.at);
  return usages;
}
