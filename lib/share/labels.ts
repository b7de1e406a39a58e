// What stands in for a path that must not be shown or kept.
import type { Source } from "../model";
import { shortHashOf } from "../util";

export const SHARED_LABEL = /^shared\/[0-9a-z]{1,11}$/;
const FORGOTTEN = "forgotten/";

export const isImported = ({ path }: Pick<Source, "path">): boolean => SHARED_LABEL.test(path);

/** The same in every share file, whoever passes it on. */
export const sharedLabel = (source: Pick<Source, "machine" | "path">): string =>
  isImported(source) ? source.path : `shared/${shortHashOf(`${source.machine} ${source.path}`)}`;

/** A file with nothing left in it is remembered under this, so that it is not read again. */
export const forgottenPath = (path: string): string =>
  path.startsWith(FORGOTTEN) ? path : FORGOTTEN + shortHashOf(path);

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
