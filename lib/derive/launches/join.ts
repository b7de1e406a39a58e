// Which sightings are of one launch.
import type { Host, Sighting, Source, StoredSighting } from "../../model";
import { addTo, findFirst, getOrCreate, groupBy, isPresent, maxBy } from "../../util";
import { isClientsOwn } from "./hook-runs";
import { nameSeat, seatOfType } from "./seat";

// A ledger's start may name no agent, or a Codex task path where other records have an id. It still counts once.

const descriptionOf = (launch: JoinedLaunch) => findFirst(launch.sightings, ({ fact }) => fact.description);
const isStart = ({ fact }: StoredSighting) => fact.via === "ledger" && fact.at !== undefined;
const endOf = (launch: JoinedLaunch) =>
  findFirst(launch.sightings, ({ fact }) => fact.end ?? (fact.hook?.event === "stop" ? fact.at : null)) ??
  Number.POSITIVE_INFINITY;

interface Pairing {
  launch: JoinedLaunch;
  /** Several ran side by side: the start is of one of them, and which would be a guess. */
  isGuess: boolean;
}

/** Within one seat of one session: by description, else with the launch that ends next. */
function pairStarts(starts: StoredSighting[], launches: JoinedLaunch[]): [string, Pairing][] {
  const free = new Set(launches.toSorted((a, b) => endOf(a) - endOf(b)));
  const pairs: [string, Pairing][] = [];
  const take = (start: StoredSighting, fits: (launch: JoinedLaunch) => boolean) => {
    const launch = [...free].find((one) => endOf(one) >= (start.fact.at ?? 0) && fits(one));
    if (launch) free.delete(launch);
    return launch;
  };
  const rest = starts.filter((start) => {
    const launch = start.fact.description && take(start, (one) => descriptionOf(one) === start.fact.description);
    if (launch) pairs.push([start.key, { launch, isGuess: false }]);
    return !launch;
  });
  let busyUntil = 0;
  for (const [index, start] of rest.entries()) {
    const launch = take(start, (one) => !start.fact.description || !descriptionOf(one));
    if (!launch) continue;
    const isAlone = busyUntil <= (start.fact.at ?? 0) && endOf(launch) <= (rest[index + 1]?.fact.at ?? endOf(launch));
    pairs.push([start.key, { launch, isGuess: !isAlone }]);
    busyUntil = endOf(launch);
  }
  return pairs;
}

/** By each start's key. A start that is absent is a launch that nothing else saw. */
function launchesOfStarts(starts: StoredSighting[], launches: JoinedLaunch[]): Map<string, Pairing> {
  if (!starts.length) return new Map();
  const unstarted = groupBy(
    launches.filter(({ sightings }) => !sightings.some(isStart)),
    seatOf,
  );
  // A row is in every copy of its ledger.
  const distinct = [...new Map(starts.map((start) => [start.key, start])).values()];
  distinct.sort((a, b) => (a.fact.at ?? 0) - (b.fact.at ?? 0));
  const bySeat = groupBy(distinct, ({ fact }) => `${fact.session ?? null} ${seatOfType(fact.type)}`);
  return new Map([...bySeat].flatMap(([seat, ofSeat]) => pairStarts(ofSeat, unstarted.get(seat) ?? [])));
}

const isPath = ({ agent }: JoinedLaunch) => agent.startsWith("/");

const modelOf = (launch: JoinedLaunch) => findFirst(launch.sightings, ({ fact }) => fact.ran?.model);
const seatOf = (launch: JoinedLaunch) =>
  `${launch.session} ${nameSeat(launch, findFirst(launch.sightings, ({ fact }) => fact.type) ?? null)}`;

/** What holds whichever of the rivals it is: no report, and a model only where all ran on it. */
function commonSightings(launch: JoinedLaunch, rivals: JoinedLaunch[]): StoredSighting[] {
  const isOneModel = rivals.every((rival) => modelOf(rival) === modelOf(launch));
  return launch.sightings.map(({ fact: { kind, via, host, session, type, ran }, ...stored }) => ({
    ...stored,
    fact: { kind, via, host, session, type, ran: isOneModel ? { model: ran?.model } : undefined },
  }));
}

/** A rollout holds both the path and the id. Without one, agents that ran at once stay as the ledger knows them. */
export function withPathsJoined(launches: JoinedLaunch[]): JoinedLaunch[] {
  const starts = new Map(launches.filter(isPath).map((launch) => [launch, launch.sightings.find(isStart)]));
  if (!starts.size) return launches;
  const unrolled = launches.filter((launch) => !isPath(launch) && launch.sightings[0]?.fact.via !== "transcript");
  const joined = launchesOfStarts([...starts.values()].filter(isPresent), unrolled);
  const guessed = [...joined.values()].flatMap(({ launch, isGuess }) => (isGuess ? launch : []));
  const rivals = groupBy(guessed, seatOf);
  const absorbed = new Set<JoinedLaunch>();
  for (const [path, start] of starts) {
    const { launch, isGuess } = joined.get(start?.key ?? "") ?? {};
    if (!launch) continue;
    if (isGuess) path.sightings.push(...commonSightings(launch, rivals.get(seatOf(launch)) ?? []));
    else launch.sightings.push(...path.sightings);
    absorbed.add(isGuess ? launch : path);
  }
  return launches.filter((launch) => !absorbed.has(launch));
}

/** A launch, as its sightings. */
export interface JoinedLaunch {
  agent: string;
  session: string | null;
  isSession: boolean;
  /** Best evidence first. */
  sightings: StoredSighting[];
}

const RANKS: Record<Sighting["via"], number> = { transcript: 0, label: 1, copy: 2, call: 3, hook: 4, ledger: 5 };
/** Shorter ids recur, and so do Codex's task paths. */
export const isUnique = (agent: string) => agent.length >= 16 && !agent.includes("/");

export const launchKey = (session: string | null | undefined, agent: string): string => `${session ?? ""} ${agent}`;

const LONGEST_SPAWN = 600_000;

class Joiner {
  readonly all: JoinedLaunch[] = [];
  /** By each id that a launch had and by its task path, then by session. */
  readonly #byName = new Map<string, Map<string | null, JoinedLaunch>>();
  readonly #byCall = new Map<string, JoinedLaunch[]>();
  readonly #byTeammate = new Map<number | undefined, JoinedLaunch[]>();
  #byBrief: Map<string, JoinedLaunch[]> | undefined;

  named(session: string | null | undefined, name: string): JoinedLaunch | undefined {
    return this.#byName.get(name)?.get(session ?? null);
  }

  /** By its own ids. A forked session repeats its origin's calls under another session. */
  known({ session, task, callId, via }: Sighting, agent: string | undefined): JoinedLaunch | undefined {
    const exact = this.named(session, agent ?? task ?? "");
    if (exact || via === "transcript") return exact;
    const namesakes = agent ? this.#byName.get(agent) : undefined;
    const [sole] = namesakes?.size === 1 ? namesakes.values() : [];
    if (agent && sole && (!session || !sole.session || sole.session === session || isUnique(agent))) return sole;
    const called = ((callId && this.#byCall.get(callId)) || []).filter((launch) => !agent || launch.agent === agent);
    return called.find((launch) => launch.session === session) ?? called[0];
  }

  /** A name can be given again, so a teammate's call is that of the one which starts soonest after it. */
  spawned({ via, teammate, at = 0 }: Sighting): JoinedLaunch | undefined {
    const delayOf = ({ sightings }: JoinedLaunch) => Math.abs((sightings[0]?.fact.at ?? at) - at);
    const namesakes = (via === "call" && this.#byTeammate.get(teammate)) || [];
    return maxBy(
      namesakes.filter((launch) => !at || delayOf(launch) < LONGEST_SPAWN),
      (launch) => -delayOf(launch),
    );
  }

  /** A call that no id joins is that of the first launch with its brief that no other call made. */
  briefed({ session, brief }: Sighting): JoinedLaunch | undefined {
    const isUncalled = (launch: JoinedLaunch) =>
      launch.sightings.every(({ fact }) => !fact.callId && fact.via !== "call");
    const digestOf = (launch: JoinedLaunch) => findFirst(launch.sightings, ({ fact }) => fact.brief?.digest);
    this.#byBrief ??= groupBy(this.all.filter(isUncalled), (launch) => `${launch.session} ${digestOf(launch)}`);
    return brief?.digest === undefined ? undefined : this.#byBrief.get(`${session} ${brief.digest}`)?.find(isUncalled);
  }

  create(fact: Sighting, agent: string): JoinedLaunch {
    const launch = {
      agent,
      session: fact.session ?? null,
      isSession: fact.isSession ?? false,
      sightings: [],
    };
    this.all.push(launch);
    this.#name(launch, agent);
    return launch;
  }

  add(launch: JoinedLaunch, sighting: StoredSighting): void {
    const { agent, task, callId, session, teammate, via } = sighting.fact;
    if (teammate !== undefined && via !== "call") addTo(this.#byTeammate, teammate, launch);
    launch.session ??= session ?? null;
    launch.sightings.push(sighting);
    if (callId) addTo(this.#byCall, callId, launch);
    if (agent && agent !== launch.agent) this.#name(launch, agent);
    if (task) this.#name(launch, task);
  }

  #name(launch: JoinedLaunch, name: string): void {
    getOrCreate(
      getOrCreate(this.#byName, name, () => new Map()),
      launch.session,
      () => launch,
    );
  }
}

const timeOf = ({ fact }: StoredSighting) => fact.at ?? fact.end ?? fact.hook?.order ?? 0;
const bestFirst = (a: StoredSighting, b: StoredSighting) =>
  RANKS[a.fact.via] - RANKS[b.fact.via] || timeOf(a) - timeOf(b);

/** The better evidence first, since that is what names a launch. */
function collectSightings(sources: readonly Source[], hosts: readonly Host[]): StoredSighting[] {
  const byEvidence = Object.values(RANKS).map((): StoredSighting[] => []);
  for (const source of sources) {
    source.facts.forEach((fact, index) => {
      if (fact.kind === "sighting")
        byEvidence[RANKS[fact.via]]?.push({ fact, source, key: source.factKeys[index] ?? "" });
    });
  }
  return hosts.reduce(completeSightings, byEvidence.flat());
}

function completeSightings(sightings: StoredSighting[], { name, records }: Host): StoredSighting[] {
  const own = records.complete ? sightings.filter(({ fact }) => fact.host === name) : [];
  const completed = records.complete?.(own.sort(bestFirst).map(({ fact }) => fact));
  return completed?.size ? sightings.map((one) => ({ ...one, fact: completed.get(one.fact) ?? one.fact })) : sightings;
}

/** A resume that got a new id goes on under the first one. */
function firstIds(sightings: StoredSighting[]): (agent: string) => string {
  const earlier = new Map<string, string>();
  for (const { fact } of sightings) if (fact.resumes && fact.agent) earlier.set(fact.agent, fact.resumes);
  return (agent) => {
    let first = agent;
    for (let steps = earlier.size; steps > 0 && earlier.has(first); steps--) first = earlier.get(first) ?? first;
    return first;
  };
}

function isLaunch(launch: JoinedLaunch, joiner: Joiner): boolean {
  const best = launch.sightings[0]?.fact.via;
  if (best !== "hook" && best !== "ledger") return true;
  if (launch.isSession || launch.agent === launch.session) return false;
  const session = joiner.named(launch.session, launch.session ?? "");
  const sessionType = session?.sightings.find(({ fact }) => fact.type)?.fact.type ?? null;
  const facts = launch.sightings.map(({ fact }) => fact);
  return facts.some((fact) => fact.via === "ledger") || !isClientsOwn(facts, sessionType);
}

export function joinSightings(sources: readonly Source[], hosts: readonly Host[]): readonly JoinedLaunch[] {
  const joiner = new Joiner();
  const sightings = collectSightings(sources, hosts);
  const firstIdOf = firstIds(sightings);
  const nameless: StoredSighting[] = [];
  for (const sighting of sightings) {
    const { fact } = sighting;
    const agent = fact.agent && firstIdOf(fact.agent);
    if (agent) joiner.add(joiner.known(fact, agent) ?? joiner.spawned(fact) ?? joiner.create(fact, agent), sighting);
    else nameless.push(sighting);
  }
  joiner.all.sort((a, b) => timeOf(a.sightings[0] as StoredSighting) - timeOf(b.sightings[0] as StoredSighting));
  const oldStarts: StoredSighting[] = [];
  for (const sighting of nameless.sort(bestFirst)) {
    const { fact } = sighting;
    // A call that names no agent, and that nothing else saw, was rejected.
    const launch =
      fact.via === "ledger"
        ? undefined
        : (joiner.known(fact, undefined) ?? joiner.spawned(fact) ?? joiner.briefed(fact));
    if (launch) joiner.add(launch, sighting);
    else if (fact.teammate !== undefined) joiner.add(joiner.create(fact, `teammate-${fact.callId}`), sighting);
    else if (fact.via === "ledger") oldStarts.push(sighting);
  }
  const started = launchesOfStarts(oldStarts, joiner.all);
  for (const sighting of oldStarts) {
    const { fact, key } = sighting;
    if (!started.has(key)) started.set(key, { launch: joiner.create(fact, `ledger-${key}`), isGuess: false });
    const pairing = started.get(key);
    if (pairing && !pairing.isGuess) pairing.launch.sightings.push(sighting);
  }
  const launches = withPathsJoined(joiner.all);
  for (const { sightings } of launches) sightings.sort(bestFirst);
  return launches.filter((launch) => isLaunch(launch, joiner));
}
