// Which launch gave each of a ledger's verdicts.

import type { Project, RecordedLaunch, VerdictFact } from "../../model";
import { addTo, findFirst, groupBy, onlyValue } from "../../util";
import { isUnique } from "../launches/join";

/** By launch key. Those that no known launch gave are under `undefined`. */
export type Attested = ReadonlyMap<string | undefined, readonly VerdictFact[]>;

export const itemInLedger = (launch: RecordedLaunch): string | undefined =>
  findFirst(launch.sightings, ({ fact }) => (fact.via === "ledger" ? fact.brief?.item : null));

/** An id that recurs is the one in the verdict's session, else the latest to have started, on no other item. */
function findGiver(namesakes: RecordedLaunch[], { agent = "", session, item, at = 0 }: VerdictFact) {
  if (session && !isUnique(agent)) return namesakes.find(({ sessionId }) => (sessionId ?? session) === session);
  const isOnIt = (launch: RecordedLaunch) => (itemInLedger(launch) ?? item).toLowerCase() === item.toLowerCase();
  return (
    onlyValue(namesakes) ??
    namesakes.findLast((launch) => launch.order <= at && isOnIt(launch)) ??
    namesakes.findLast(({ order }) => order <= at)
  );
}

export function matchAttested({ verdictFacts }: Project, launches: readonly RecordedLaunch[]): Attested {
  const byAgent = new Map<string | undefined, RecordedLaunch[]>();
  for (const launch of verdictFacts.length ? launches : []) {
    for (const { fact } of launch.sightings) {
      if (fact.agent) addTo(byAgent, fact.agent, launch);
      if (fact.task) addTo(byAgent, fact.task, launch);
    }
  }
  const inLedger = verdictFacts.filter(({ via }) => via === "ledger");
  return groupBy(inLedger, (fact) => findGiver(byAgent.get(fact.agent) ?? [], fact)?.key);
}
