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

function subtractChildren(launches: JoinedLaunch[]): void {
  const parents = launches.filter((launch) => launch.sightings.some(({ fact }) => fact.includes));
  if (!parents.length) return;
  // Each id of a resumed agent has turns of its own.
  const usageByAgent = new Map<string | undefined, Usage[]>();
  for (const { sightings, usage } of launches) {
    for (const { fact, key } of sightings) {
      if (fact.via === "transcript")
        usageByAgent.set(
          fact.agent,
          usage.filter(({ producer }) => producer.actor === key),
        );
    }
  }
  for (const launch of parents) {
    const includes = new Map(
      launch.sightings.flatMap(({ fact }) => fact.includes ?? []).map((one) => [`${one.agent} ${one.at}`, one]),
    );
    launch.usage = withoutIncluded(launch.usage, [...includes.values()], (agent) => usageByAgent.get(agent) ?? []);
  }
}

/** Fills each launch's `usage`, oldest first. */
export function assignUsage(launches: JoinedLaunch[]): void {
  const actors = new Map<Source, Map<string, Actor>>();
  for (const launch of launches) {
    for (const { fact, source, key } of launch.sightings) {
      if (fact.via === "transcript" || fact.via === "copy")
        entryOf(actors, source, () => new Map()).set(key, { launch, fact });
    }
  }
  const shared = new Map<number, Claim[]>();
  for (const [source, byKey] of actors) {
    for (const usage of source.usage) byKey.get(usage.producer.actor)?.launch.usage.push(usage);
    for (const response of source.shared) {
      const actor = byKey.get(response.producer.actor);
      if (actor) addTo(shared, response.key, { ...actor, response });
    }
  }
  for (const [launch, owned] of groupBy([...shared.values()].flatMap(originalsAmong), (claim) => claim.launch)) {
    launch.usage = launch.usage.concat(sumResponses(owned.map(({ response }) => response)));
  }
  subtractChildren(launches);
  for (const { usage } of launches) if (usage.length > 1) usage.sort((a, b) => a.at - b.at);
}
