import type { Source } from "../model/evidence";

/**
 * Where several machines read one record, as after a restore, its damaged lines stay on the copy that has most.
 * Copies are known by a launch that both hold, since a share file has no paths.
 */
export function countDamageOnce(sources: Source[]): void {
  const counters = new Map<string, string>();
  const damaged = sources.filter(({ skippedLines }) => skippedLines > 0);
  for (const source of damaged.sort(
    (a, b) => b.skippedLines - a.skippedLines || b.problems.length - a.problems.length,
  )) {
    const { machine, facts, factKeys } = source;
    const launches = facts.flatMap((fact, index) => (fact.kind === "sighting" ? `${fact.via} ${factKeys[index]}` : []));
    if (launches.some((launch) => (counters.get(launch) ?? machine) !== machine)) source.skippedLines = 0;
    else for (const launch of launches) counters.set(launch, machine);
  }
}
