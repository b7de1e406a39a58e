// Each response counts once, for the agent that made it.
import { addTo, entryOf, groupBy } from "../collections";
import type { Source } from "../evidence";
import type { Sighting } from "../facts/types";
import { sumResponses } from "../usage/packed";
import { mergeResponse, REQUESTED_HERE, type Response, type Usage, WEAK_ID } from "../usage/response";
import { withoutIncluded } from "./included-usage";
import type { Seen } from "./join";
import { isOverhead } from "./seat";

interface Actor {
  seen: Seen;
  fact: Sighting;
}

interface Held extends Actor {
  response: Response;
}

/** The likeliest maker first. A copy keeps its time, so what decides is when the file that holds it began. */
const compareClaims = (a: Held, b: Held) =>
  (b.response.flags & REQUESTED_HERE) - (a.response.flags & REQUESTED_HERE) ||
  Number(isOverhead(a.seen)) - Number(isOverhead(b.seen)) ||
  Number(a.fact.replays ?? false) - Number(b.fact.replays ?? false) ||
  (a.fact.at ?? a.response.at) - (b.fact.at ?? b.response.at) ||
  Number(b.seen.isSession) - Number(a.seen.isSession);

const isCopy = (held: Held, of: Held) =>
  !(held.response.flags & WEAK_ID) ||
  held.seen === of.seen ||
  held.response.at === of.response.at ||
  held.response.end === of.response.end;

/** One of each real response among sightings with one key. */
function originalsAmong(sightings: Held[]): Held[] {
  const originals: Held[] = [];
  for (const held of sightings.sort(compareClaims)) {
    const original = originals.find((other) => isCopy(held, other));
    if (original) mergeResponse(original.response, { ...held.response, lane: original.response.lane });
    else originals.push({ ...held, response: { ...held.response } });
  }
  return originals;
}

function subtractChildren(launches: Seen[]): void {
  const parents = launches.filter((seen) => seen.sightings.some(({ fact }) => fact.includes));
  if (!parents.length) return;
  // Each id of a resumed agent has turns of its own.
  const usageByAgent = new Map<string | undefined, Usage[]>();
  for (const { sightings, usage } of launches) {
    for (const { fact, key } of sightings) {
      if (fact.via === "transcript")
        usageByAgent.set(
          fact.agent,
          usage.filter(({ lane }) => lane.actor === key),
        );
    }
  }
  for (const seen of parents) {
    const includes = new Map(
      seen.sightings.flatMap(({ fact }) => fact.includes ?? []).map((one) => [`${one.agent} ${one.at}`, one]),
    );
    seen.usage = withoutIncluded(seen.usage, [...includes.values()], (agent) => usageByAgent.get(agent) ?? []);
  }
}

/** Fills each launch's `usage`, oldest first. */
export function assignUsage(launches: Seen[]): void {
  const actors = new Map<Source, Map<string, Actor>>();
  for (const seen of launches) {
    for (const { fact, source, key } of seen.sightings) {
      if (fact.via === "transcript" || fact.via === "copy")
        entryOf(actors, source, () => new Map()).set(key, { seen, fact });
    }
  }
  const shared = new Map<number, Held[]>();
  for (const [source, byKey] of actors) {
    for (const usage of source.usage) byKey.get(usage.lane.actor)?.seen.usage.push(usage);
    for (const response of source.shared) {
      const actor = byKey.get(response.lane.actor);
      if (actor) addTo(shared, response.key, { ...actor, response });
    }
  }
  for (const [seen, owned] of groupBy([...shared.values()].flatMap(originalsAmong), (held) => held.seen)) {
    seen.usage = seen.usage.concat(sumResponses(owned.map(({ response }) => response)));
  }
  subtractChildren(launches);
  for (const { usage } of launches) if (usage.length > 1) usage.sort((a, b) => a.at - b.at);
}
