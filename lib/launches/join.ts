// Which sightings are of one launch.
import { addTo } from "../collections";
import type { Source } from "../evidence";
import type { Sighting } from "../facts/types";
import type { Sighted } from "../team";
import type { Usage } from "../usage/response";
import { completedCursorSightings } from "./cursor-agents";
import { isClientsOwn } from "./hook-runs";

/** A launch, as its sightings. */
export interface Seen {
  agent: string;
  session: string | null;
  isSession: boolean;
  /** Best evidence first. */
  sightings: Sighted[];
  usage: Usage[];
}

const BEST_FIRST: Sighting["via"][] = ["transcript", "label", "copy", "call", "hook", "ledger"];
/** Shorter ids recur, and so do Codex's task paths. */
const isUnique = (agent: string) => agent.length >= 16 && !agent.includes("/");

export const launchKey = (session: string | null | undefined, agent: string): string => `${session ?? ""} ${agent}`;

class Joiner {
  readonly all: Seen[] = [];
  readonly byKey = new Map<string, Seen>();
  readonly #byAgent = new Map<string, Seen[]>();
  readonly #byCall = new Map<string, Seen[]>();
  readonly #byBrief = new Map<string, Seen[]>();

  /** By its own ids. A forked session repeats its origin's calls under another session. */
  known({ session, agent, task, callId, via }: Sighting): Seen | undefined {
    const exact = this.byKey.get(launchKey(session, agent ?? task ?? ""));
    if (exact || via === "transcript") return exact;
    const namesakes = (agent && this.#byAgent.get(agent)) || [];
    if (agent && namesakes.length === 1 && (!session || !namesakes[0]?.session || isUnique(agent))) return namesakes[0];
    const called = ((callId && this.#byCall.get(callId)) || []).filter((seen) => !agent || seen.agent === agent);
    return called.find((seen) => seen.session === session) ?? called[0];
  }

  /** A call that no id joins is that of the first launch with its brief that no other call made. */
  briefed({ session, brief }: Sighting): Seen | undefined {
    const candidates = brief?.digest === undefined ? [] : this.#byBrief.get(launchKey(session, String(brief.digest)));
    return candidates?.find((seen) => seen.sightings.every(({ fact }) => !fact.callId && fact.via !== "call"));
  }

  create(fact: Sighting, agent: string): Seen {
    const seen = { agent, session: fact.session ?? null, isSession: fact.isSession ?? false, sightings: [], usage: [] };
    this.all.push(seen);
    this.byKey.set(launchKey(fact.session, agent), seen);
    addTo(this.#byAgent, agent, seen);
    return seen;
  }

  add(seen: Seen, sighted: Sighted): void {
    const { agent, task, callId, brief } = sighted.fact;
    const isNew = (pick: (fact: Sighting) => unknown) =>
      seen.sightings.every(({ fact }) => pick(fact) !== pick(sighted.fact));
    if (callId && isNew((fact) => fact.callId)) addTo(this.#byCall, callId, seen);
    if (brief?.digest !== undefined && isNew((fact) => fact.brief?.digest)) {
      addTo(this.#byBrief, launchKey(seen.session, String(brief.digest)), seen);
    }
    for (const name of [agent === seen.agent ? undefined : agent, task]) {
      if (name && !this.byKey.has(launchKey(seen.session, name))) this.byKey.set(launchKey(seen.session, name), seen);
    }
    seen.session ??= sighted.fact.session ?? null;
    seen.sightings.push(sighted);
  }
}

function sightingsIn(sources: Source[]): Sighted[] {
  const byEvidence = new Map(BEST_FIRST.map((via) => [via, [] as Sighted[]]));
  for (const source of sources) {
    source.facts.forEach((fact, index) => {
      if (fact.kind === "sighting") byEvidence.get(fact.via)?.push({ fact, source, key: source.factKeys[index] ?? "" });
    });
  }
  const timeOf = ({ fact }: Sighted) => fact.at ?? fact.end ?? fact.hook?.order ?? 0;
  const all = [...byEvidence.values()].flatMap((sightings) => sightings.sort((a, b) => timeOf(a) - timeOf(b)));
  const completed = completedCursorSightings(all.map(({ fact }) => fact));
  if (completed.size) for (const sighted of all) sighted.fact = completed.get(sighted.fact) ?? sighted.fact;
  return all;
}

/** A resume that got a new id goes on under the first one. */
function firstIds(sightings: Sighted[]): (agent: string) => string {
  const earlier = new Map<string, string>();
  for (const { fact } of sightings) if (fact.agent && fact.resumes) earlier.set(fact.agent, fact.resumes);
  return (agent) => {
    let first = agent;
    for (let steps = earlier.size; steps > 0 && earlier.has(first); steps--) first = earlier.get(first) ?? first;
    return first;
  };
}

function isLaunch(seen: Seen, { byKey }: Joiner): boolean {
  const best = seen.sightings[0]?.fact.via;
  if (best !== "hook" && best !== "ledger") return true;
  if (seen.isSession || seen.agent === seen.session) return false;
  const session = byKey.get(launchKey(seen.session, seen.session ?? ""));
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
    const fact = agent === sighted.fact.agent ? sighted.fact : { ...sighted.fact, agent };
    if (agent) joiner.add(joiner.known(fact) ?? joiner.create(fact, agent), sighted);
    else nameless.push(sighted);
  }
  const joined = new Set<Seen>();
  for (const sighted of nameless) {
    const { fact, key } = sighted;
    // An old ledger's rows name no agent. A call that names none, and that nothing else saw, was rejected.
    const seen =
      fact.via === "ledger"
        ? (joiner.known({ ...fact, agent: `ledger-${key}` }) ?? joiner.create(fact, `ledger-${key}`))
        : (joiner.known(fact) ?? joiner.briefed(fact));
    if (!seen) continue;
    joiner.add(seen, sighted);
    joined.add(seen);
  }
  for (const seen of joined)
    seen.sightings.sort((a, b) => BEST_FIRST.indexOf(a.fact.via) - BEST_FIRST.indexOf(b.fact.via));
  return joiner.all.filter((seen) => isLaunch(seen, joiner));
}
