// What the client itself counted for each session, beside the responses that we saw. Its tallies are running totals,
// so those of a resume or a fork repeat earlier ones.
import {
  noTokens,
  type StoredSighting,
  sumTokens,
  type Tally,
  type Tokens,
  tokensLess,
  totalOf,
  type Usage,
} from "../../model";
import { groupBy, maxBy, sumBy } from "../../util";
import type { JoinedLaunch } from "../launches/join";
import type { ModelNamer } from "../launches/setting";

export interface ModelCount {
  /** Normalised. */
  readonly model: string;
  readonly tokens: Tokens;
  readonly searches: number;
  /** Null where the client guessed, or gave none. */
  readonly cost: number | null;
}

/** The session's own count when the client exited. */
export interface Exit {
  readonly at: number | undefined;
  /** Usage from this time on is not in it. */
  readonly until: number;
  readonly models: readonly ModelCount[];
}

export interface ClientCount {
  /** The session's transcript, which holds the tallies. */
  readonly holder: StoredSighting;
  /** Oldest first. Each includes those before it. */
  readonly exits: readonly Exit[];
  /** At the last exit. */
  readonly models: readonly ModelCount[];
  /** The usage of the session and its subagents up to the last tally. */
  readonly seen: readonly Usage[];
}

type Entry = Tally["models"][number];

const tokensOf = (entries: readonly { tokens: Tokens }[]) => sumTokens(entries, ({ tokens }) => tokens) ?? noTokens();
const sizeOf = ({ models }: Tally) => totalOf(tokensOf(models));

const goesOnFrom = (later: Tally, earlier: Tally) =>
  earlier.models.every(({ model, tokens }) => {
    const grown = later.models.find((other) => other.model === model)?.tokens ?? noTokens();
    return totalOf(tokensLess(tokens, grown)) === 0;
  });

const NOTHING: Tally = { models: [] };

/** The tally of another session that this one started from. Undefined where it is a fork, and that tally is missing. */
function findStart(holder: StoredSighting, last: Tally, seen: readonly Usage[], related: Tally[]): Tally | undefined {
  const ownStart = seen.reduce((time, { at }) => Math.min(time, at), last.at ?? Number.POSITIVE_INFINITY);
  const earlier = related
    .filter((other) => (other.at ?? 0) <= ownStart && !holder.fact.tallies?.includes(other) && goesOnFrom(last, other))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const isFork = holder.source.shared.some(({ at }) => at > 0 && at < ownStart);
  const starts = isFork ? earlier : [...earlier, NOTHING];
  // A sibling's tally can look like an origin's, but leaves no room for this session's own responses.
  const ownSize = totalOf(tokensOf(seen));
  return starts.find((start) => sizeOf(last) - sizeOf(start) >= ownSize) ?? starts.at(-1);
}

function countModels(ends: Tally[], start: Tally, nameModel: ModelNamer): ModelCount[] {
  const byModel = (tallies: Tally[]) =>
    groupBy(
      tallies.flatMap(({ models }) => models),
      ({ model }) => nameModel(model),
    );
  const [before, isGuess] = [byModel([start]), [...ends, start].some((tally) => tally.isGuess)];
  return [...byModel(ends)].flatMap(([model, entries]) => {
    const earlier = before.get(model) ?? [];
    const gain = (amountOf: (entry: Entry) => number) =>
      Math.max(0, sumBy(entries, amountOf) - sumBy(earlier, amountOf));
    const cost = isGuess || entries.some(({ cost }) => cost === undefined) ? null : gain(({ cost = 0 }) => cost);
    const tokens = tokensLess(tokensOf(entries), tokensOf(earlier));
    return model ? { model, tokens, searches: gain(({ searches = 0 }) => searches), cost } : [];
  });
}

const endOf = ({ resumedAt }: Tally) => resumedAt ?? Number.POSITIVE_INFINITY;

function countExits(tallies: readonly Tally[], start: Tally, nameModel: ModelNamer): Exit[] {
  // A client that could not take up the count again began another.
  const ends = new Map<Tally["since"], Tally>();
  return tallies.map((tally) => {
    ends.set(tally.since, tally);
    return { at: tally.at, until: endOf(tally), models: countModels([...ends.values()], start, nameModel) };
  });
}

/** Of two copies of a transcript, the one that goes on longest. */
function findHolder({ sightings }: JoinedLaunch): StoredSighting | undefined {
  const holders = sightings.filter(({ fact }) => fact.tallies?.length);
  return maxBy(holders, ({ fact }) => (fact.end ?? 0) + (fact.tallies?.length ?? 0));
}

export function findClientCounts(
  usages: ReadonlyMap<JoinedLaunch, readonly Usage[]>,
  nameModel: ModelNamer,
): ClientCount[] {
  const holders = [...usages.keys()].flatMap((launch) => findHolder(launch) ?? []);
  if (!holders.length) return [];
  const bySession = groupBy(usages, ([launch]) => launch.session);
  const bySince = groupBy(
    holders.flatMap(({ fact }) => fact.tallies ?? []),
    ({ since }) => since,
  );
  return holders.flatMap((holder) => {
    const { tallies = [], session = null } = holder.fact;
    const first = tallies.findLast(({ since }) => since === tallies[0]?.since) ?? NOTHING;
    const until = endOf(tallies.at(-1) ?? NOTHING);
    const seen = (bySession.get(session) ?? []).flatMap(([, usage]) => usage.filter(({ at }) => at < until));
    const start = findStart(holder, first, seen, (first.since && bySince.get(first.since)) || []);
    if (!start) return [];
    const exits = countExits(tallies, start, nameModel);
    return { holder, exits, seen, models: exits.at(-1)?.models ?? [] };
  });
}
