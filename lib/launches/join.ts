// Which sightings are of one launch.
import { addTo, entryOf, firstOf, groupBy } from "../collections";
import type { Source } from "../evidence";
import type { Sighting } from "../facts/types";
import type { Sighted } from "../team";
import type { Usage } from "../usage/response";
import { completedCursorSightings } from "./cursor-agents";
import { isClientsOwn } from "./hook-runs";
import { launchesOfStarts, withPathsJoined } from "./ledger-starts";

/** A launch, as its sightings. */
export interface Seen {
  agent: string;
  session: string | null;
  isSession: boolean;
  /** Best evidence first. */
  sightings: Sighted[];
  usage: Usage[];
}

const RANKS: Record<Sighting["via"], number> = { transcript: 0, label: 1, copy: 2, call: 3, hook: 4, ledger: 5 };
/** Shorter ids recur, and so do Codex's task paths. */
export const isUnique = (agent: string) => agent.length >= 16 && !agent.includes("/");

export const launchKey = (session: string | null | undefined, agent: string): string => `${session ?? ""} ${agent}`;

class Joiner {
  readonly all: Seen[] = [];
  /** By each id that a launch had and by its task path, then by session. */
  readonly #byName = new Map<string, Map<string | null, Seen>>();
  readonly #byCall = new Map<string, Seen[]>();
  #byBrief: Map<string, Seen[]> | undefined;

  named(session: string | null | undefined, name: string): Seen | undefined {
    return this.#byName.get(name)?.get(session ?? null);
  }

  /** By its own ids. A forked session repeats its origin's calls under another session. */
  known({ session, task, callId, via }: Sighting, agent: string | undefined): Seen | undefined {
    const exact = this.named(session, agent ?? task ?? "");
    if (exact || via === "transcript") return exact;
    const namesakes = agent ? this.#byName.get(agent) : undefined;
    const [sole] = namesakes?.size === 1 ? namesakes.values() : [];
    if (agent && sole && (!session || !sole.session || sole.session === session || isUnique(agent))) return sole;
    const called = ((callId && this.#byCall.get(callId)) || []).filter((seen) => !agent || seen.agent === agent);
    return called.find((seen) => seen.session === session) ?? called[0];
  }

  /** A call that no id joins is that of the first launch with its brief that no other call made. */
  briefed({ session, brief }: Sighting): Seen | undefined {
    const isUncalled = (seen: Seen) => seen.sightings.every(({ fact }) => !fact.callId && fact.via !== "call");
    const digestOf = (seen: Seen) => firstOf(seen.sightings, ({ fact }) => fact.brief?.digest);
    this.#byBrief ??= groupBy(this.all.filter(isUncalled), (seen) => `${seen.session} ${digestOf(seen)}`);
    return brief?.digest === undefined ? undefined : this.#byBrief.get(`${session} ${brief.digest}`)?.find(isUncalled);
  }

  create(fact: Sighting, agent: string): Seen {
    const seen = { agent, session: fact.session ?? null, isSession: fact.isSession ?? false, sightings: [], usage: [] };
    this.all.push(seen);
    this.#name(seen, agent);
    return seen;
  }

  add(seen: Seen, sighted: Sighted): void {
    const { agent, task, callId, session } = sighted.fact;
    seen.session ??= session ?? null;
    seen.sightings.push(sighted);
    if (callId) addTo(this.#byCall, callId, seen);
    if (agent && agent !== seen.agent) this.#name(seen, agent);
    if (task) this.#name(seen, task);
  }

  #name(seen: Seen, name: string): void {
    entryOf(
      entryOf(this.#byName, name, () => new Map()),
      seen.session,
      () => seen,
    );
  }
}

const timeOf = ({ fact }: Sighted) => fact.at ?? fact.end ?? fact.hook?.order ?? 0;
const bestFirst = (a: Sighted, b: Sighted) => RANKS[a.fact.via] - RANKS[b.fact.via] || timeOf(a) - timeOf(b);

/** The better evidence first, since that is what names a launch. */
function sightingsIn(sources: Source[]): Sighted[] {
  const byEvidence = Object.values(RANKS).map((): Sighted[] => []);
  const ofCursor: Sighted[] = [];
  for (const source of sources) {
    source.facts.forEach((fact, index) => {
      if (fact.kind !== "sighting") return;
      const sighted = { fact, source, key: source.factKeys[index] ?? "" };
      byEvidence[RANKS[fact.via]]?.push(sighted);
      if (fact.host === "cursor") ofCursor.push(sighted);
    });
  }
  const completed = completedCursorSightings(ofCursor.sort(bestFirst).map(({ fact }) => fact));
  for (const sighted of ofCursor) sighted.fact = completed.get(sighted.fact) ?? sighted.fact;
  return ([] as Sighted[]).concat(...byEvidence);
}

/** A resume that got a new id goes on under the first one. */
function firstIds(sightings: Sighted[]): (agent: string) => string {
  const earlier = new Map<string, string>();
  for (const { fact } of sightings) if (fact.resumes && fact.agent) earlier.set(fact.agent, fact.resumes);
  return (agent) => {
    let first = agent;
    for (let steps = earlier.size; steps > 0 && earlier.has(first); steps--) first = earlier.get(first) ?? first;
    return first;
  };
}

function isLaunch(seen: Seen, joiner: Joiner): boolean {
  const best = seen.sightings[0]?.fact.via;
  if (best !== "hook" && best !== "ledger") return true;
  if (seen.isSession || seen.agent === seen.session) return false;
  const session = joiner.named(seen.session, seen.session ?? "");
  const sessionType = session?.sightings.find(({ fact }) => fact.type)?.fact.type ?? null;
  const facts = seen.sightings.map(({ fact }) => fact);
  return facts.some((fact) => fact.via === "ledger") || !isClientsOwn(facts, sessionType);
}

export function joinSightings(sources: Source[]): Seen[] {
  const joiner = new Joiner();
  const sightings = sightingsIn(sources);
  const firstIdOf = firstIds(sightings);
  const nameless: Sighted[] = [];
  for (const sighted of sightings) {
    const agent = sighted.fact.agent && firstIdOf(sighted.fact.agent);
    if (agent) joiner.add(joiner.known(sighted.fact, agent) ?? joiner.create(sighted.fact, agent), sighted);
    else nameless.push(sighted);
  }
  joiner.all.sort((a, b) => timeOf(a.sightings[0] as Sighted) - timeOf(b.sightings[0] as Sighted));
  const oldStarts: Sighted[] = [];
  for (const sighted of nameless.sort(bestFirst)) {
    const { fact } = sighted;
    // A call that names no agent, and that nothing else saw, was rejected.
    const seen = fact.via === "ledger" ? undefined : (joiner.known(fact, undefined) ?? joiner.briefed(fact));
    if (seen) joiner.add(seen, sighted);
    else if (fact.via === "ledger") oldStarts.push(sighted);
  }
  const started = launchesOfStarts(oldStarts, joiner.all);
  for (const sighted of oldStarts) {
    const { fact, key } = sighted;
    if (!started.has(key)) started.set(key, joiner.create(fact, `ledger-${key}`));
    started.get(key)?.sightings.push(sighted);
  }
  const launches = withPathsJoined(joiner.all);
  for (const { sightings } of launches) sightings.sort(bestFirst);
  return launches.filter((seen) => isLaunch(seen, joiner));
}
