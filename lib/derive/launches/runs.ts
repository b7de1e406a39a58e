import type { Run, Sighting } from "../../model/facts";
import type { LaunchRun } from "../../model/team";
import { groupBy, maxBy } from "../../util/collections";
import { hookRuns } from "./hook-runs";

/** One for each id that it had. Of two copies of a transcript, the one that goes on longest. */
export function ownTranscripts(facts: Sighting[]): Sighting[] {
  const transcripts = facts.filter((fact) => fact.via === "transcript");
  if (transcripts.length < 2) return transcripts;
  const copies = groupBy(transcripts, (fact) => fact.agent).values();
  return [...copies].flatMap((same) => maxBy(same, (fact) => (fact.end ?? 0) + (fact.runs?.length ?? 0)) ?? []);
}

function timed({ at, end, report }: Run): LaunchRun {
  const order = at ?? end ?? 0;
  return { at: at ?? null, end: end ?? null, order, endOrder: end ?? order, report };
}

/** From its transcripts, else from hooks. A ledger or a call alone cannot tell. */
export function runsOf(transcripts: Sighting[], facts: Sighting[]): { count: number | null; runs: LaunchRun[] } {
  const runs = transcripts.flatMap((fact) => fact.runs?.map(timed) ?? []);
  if (runs.length) return { count: runs.length, runs };
  return hookRuns(facts);
}
