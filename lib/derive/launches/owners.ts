// Each response counts once, for the agent that made it.

import {
  contextOf,
  cutsOfSource,
  mergeResponse,
  REQUESTED_HERE,
  type Response,
  type Sighting,
  type Source,
  sumResponses,
  tokensLess,
  totalOf,
  type Usage,
  WEAK_ID,
} from "../../model";
import { addTo, getOrCreate, groupBy } from "../../util";
import type { JoinedLaunch } from "./join";
import { isOverhead } from "./seat";

function less(usage: Usage, included: Usage): Usage {
  const tokens = tokensLess(usage.tokens, included.tokens);
  const [requests, context] = [Math.max(0, usage.requests - included.requests), contextOf(tokens)];
  return { ...usage, tokens, requests, firstContext: context, peakContext: context };
}

/**
 * On some hosts a turn's counts include the subagents that finished within it. This takes them out, model by model.
 * `usageOf` gives an agent's usage as recorded, with its own subagents still in it.
 */
export function withoutIncluded(
  usage: Usage[],
  includes: NonNullable<Sighting["includes"]>,
  usageOf: (agent: string) => Usage[],
): Usage[] {
  const slotOf = (at: number, { producer }: Usage) => `${at} ${producer.model}`;
  const own = [...usage];
  const indexes = new Map(usage.map((turn, index) => [slotOf(turn.at, turn), index]));
  // An agent that was resumed is named by several turns, and each of its own is in only one of them.
  const taken = new Set<Usage>();
  for (const { agent, at } of includes) {
    for (const included of usageOf(agent)) {
      const index = indexes.get(slotOf(at, included)) ?? -1;
      const turn = own[index];
      if (!turn || included.end > at || taken.has(included)) continue;
      taken.add(included);
      own[index] = less(turn, included);
    }
  }
  return own.filter(({ tokens }) => totalOf(tokens) > 0);
}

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
function keepOriginals(sightings: Claim[]): Claim[] {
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
        getOrCreate(actors, source, () => new Map()).set(key, { launch, fact });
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
  for (const [launch, owned] of groupBy([...claims.values()].flatMap(keepOriginals), (claim) => claim.launch)) {
    const [responses, cuts] = [
      owned.map(({ response }) => response),
      cutsOfSource(launch.sightings.map(({ fact }) => fact)),
    ];
    for (const usage of sumResponses(responses, cuts)) addTo(usages, launch, usage);
  }
  subtractIncluded(usages);
  for (const usage of usages.values()) usage.sort((a, b) => a.at - b.at);
  return usages;
}
