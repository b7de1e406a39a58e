// What the client counted and no response shows, such as titles and web searches.
import {
  noTokens,
  type Sighting,
  sumTokens,
  type Tokens,
  tokensBy,
  tokensLess,
  totalOf,
  type Usage,
} from "../../model";
import type { JoinedLaunch } from "../launches/join";
import type { ModelNamer } from "../launches/setting";
import type { ClientCount, ModelCount } from "./client-counts";

/** Writes are compared as one class, since not every client says how long they last. */
function surplus(counted: Tokens, seen: Tokens): Tokens {
  const rest = tokensLess(counted, seen);
  const written = Math.max(0, counted.cacheWrite5m + counted.cacheWrite1h - seen.cacheWrite5m - seen.cacheWrite1h);
  const cacheWrite1h = Math.min(written, rest.cacheWrite1h);
  return { ...rest, cacheWrite5m: written - cacheWrite1h, cacheWrite1h };
}

type Rest = Pick<ModelCount, "model" | "tokens" | "searches">;
type SeenByModel = Map<string | null, Tokens>;

const sum = (parts: readonly Tokens[]) => sumTokens(parts, (tokens) => tokens) ?? noTokens();
const atMost = (tokens: Tokens, limit: Tokens) => tokensBy((name) => Math.min(tokens[name], limit[name]));

function restsOf(models: readonly ModelCount[], seen: SeenByModel): Rest[] {
  // A gateway may answer under another name than the client counts by, so the session's own surplus is the limit.
  let room = surplus(sum(models.map(({ tokens }) => tokens)), sum([...seen.values()]));
  return models
    .map((count) => ({ ...count, tokens: surplus(count.tokens, seen.get(count.model) ?? noTokens()) }))
    .sort((a, b) => totalOf(a.tokens) - totalOf(b.tokens))
    .map(({ model, searches, tokens: rest }) => {
      const tokens = atMost(rest, room);
      room = tokensLess(room, tokens);
      return { model, searches, tokens };
    });
}

/** What was unlisted by the time of each exit. */
function restsByExit({ exits, seen }: ClientCount, nameModel: ModelNamer): Rest[][] {
  const waiting = seen.toSorted((a, b) => b.at - a.at);
  const seenSoFar: SeenByModel = new Map();
  return exits.map(({ models, until }) => {
    for (const { producer, tokens } of waiting.splice(waiting.findLastIndex(({ at }) => at >= until) + 1)) {
      const model = nameModel(producer.model);
      seenSoFar.set(model, sum([seenSoFar.get(model) ?? noTokens(), tokens]));
    }
    return restsOf(models, seenSoFar);
  });
}

function usageOf({ model, tokens, searches }: Rest, at: number): Usage {
  const producer = { actor: "", kind: "unlisted", model, effort: null } as const;
  return { producer, at, end: at, tokens, searches, requests: 0, firstContext: 0, peakContext: 0, unfinished: false };
}

/** Each exit takes what it added, so that a resume moves no cost to a later day. The last exit's total is the limit. */
export function unlistedUsage(count: ClientCount, nameModel: ModelNamer): Usage[] {
  const byExit = restsByExit(count, nameModel);
  return (byExit.at(-1) ?? []).flatMap((total) => {
    let booked = { tokens: noTokens(), searches: 0 };
    return byExit.flatMap((rests, index) => {
      const rest = rests.find(({ model }) => model === total.model);
      if (!rest) return [];
      const tokens = tokensLess(atMost(rest.tokens, total.tokens), booked.tokens);
      const searches = Math.max(0, Math.min(rest.searches, total.searches) - booked.searches);
      booked = { tokens: sum([booked.tokens, tokens]), searches: booked.searches + searches };
      return totalOf(tokens) + searches ? usageOf({ ...total, tokens, searches }, count.exits[index]?.at ?? 0) : [];
    });
  });
}

/** A launch of the seat `overhead` in the same session, to book one model's usage to. */
export function launchFor({ holder: { fact, source } }: ClientCount, usage: readonly Usage[]): JoinedLaunch {
  const { session, cwd, project } = fact;
  const agent = `${session}-unlisted-${usage[0]?.producer.model}`;
  const description = "Counted by the client, and in no transcript";
  const sighting: Sighting = {
    kind: "sighting",
    via: "copy",
    type: "overhead",
    session,
    agent,
    cwd,
    project,
    description,
    at: usage[0]?.at || undefined,
  };
  return { agent, session: session ?? null, isSession: false, sightings: [{ fact: sighting, source, key: agent }] };
}
