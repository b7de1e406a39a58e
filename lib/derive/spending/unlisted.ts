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
import { groupBy } from "../../util";
import type { JoinedLaunch } from "../launches/join";
import type { ModelNamer } from "../launches/setting";
import type { ClientCount } from "./client-counts";

/** Writes are compared as one class, since not every client says how long they last. */
function surplus(counted: Tokens, seen: Tokens): Tokens {
  const rest = tokensLess(counted, seen);
  const written = Math.max(0, counted.cacheWrite5m + counted.cacheWrite1h - seen.cacheWrite5m - seen.cacheWrite1h);
  const cacheWrite1h = Math.min(written, rest.cacheWrite1h);
  return { ...rest, cacheWrite5m: written - cacheWrite1h, cacheWrite1h };
}

/** At most one for each model. */
export function unlistedUsage({ models, seen, at = 0 }: ClientCount, nameModel: ModelNamer): Usage[] {
  const sum = (parts: readonly { tokens: Tokens }[] = []) => sumTokens(parts, ({ tokens }) => tokens) ?? noTokens();
  const seenByModel = groupBy(seen, ({ producer }) => nameModel(producer.model));
  const rests = models.map((count) => ({ ...count, tokens: surplus(count.tokens, sum(seenByModel.get(count.model))) }));
  // A gateway may answer under another name than the client counts by, so the session's own surplus is the limit.
  let room = surplus(sum(models), sum(seen));
  return rests
    .sort((a, b) => totalOf(a.tokens) - totalOf(b.tokens))
    .flatMap(({ model, searches, tokens: rest }) => {
      const tokens = tokensBy((name) => Math.min(rest[name], room[name]));
      room = tokensLess(room, tokens);
      if (totalOf(tokens) + searches === 0) return [];
      const producer = { actor: "", kind: "unlisted", model, effort: null } as const;
      return {
        producer,
        at,
        end: at,
        tokens,
        searches,
        requests: 0,
        firstContext: 0,
        peakContext: 0,
        unfinished: false,
      };
    });
}

/** A launch of the seat `overhead` in the same session, to book it to. */
export function launchFor({ holder: { fact, source }, at }: ClientCount, { producer }: Usage): JoinedLaunch {
  const { session, cwd, project } = fact;
  const agent = `${session}-unlisted-${producer.model}`;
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
    at,
  };
  return { agent, session: session ?? null, isSession: false, sightings: [{ fact: sighting, source, key: agent }] };
}
