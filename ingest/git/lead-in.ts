// The steps that must be replayed before new ones, so that the writers of a fix's lines are known.

import { addTo } from "../../lib/util";
import { canLimitTo, eachDiff, touching } from "./diffs";
import type { Step } from "./layout";
import type { Repository } from "./locate";
import { findChangedLines, findTransfers, Writers } from "./writers";

/** Beyond this, narrowing costs more than replaying every step. */
const MOST_ROUNDS = 4;

/** The files whose lines the fixes changed, and all from which these steps brought lines into them. */
async function pathsBehindFixes(repository: Repository, steps: Step[], fixes: Set<Step>) {
  const [writers, paths, sources] = [new Writers(), new Set<string>(), new Map<string, string[]>()];
  await eachDiff(repository, steps, (step, files) => {
    const changes = writers.replay(step, files);
    for (const [to, from] of findTransfers(changes)) addTo(sources, to, from);
    if (fixes.has(step)) for (const { path } of findChangedLines(changes)) paths.add(path);
  });
  for (const path of paths) for (const from of sources.get(path) ?? []) paths.add(from);
  return [...paths];
}

/** Those of the `earlier` steps that bear on the fixes among `steps`, which follow them. */
export async function findLeadIn(repository: Repository, earlier: Step[], steps: Step[]): Promise<Step[]> {
  const fixes = new Set(steps.filter(({ commit }) => commit?.isFix));
  if (!fixes.size) return [];
  let [leadIn, known]: [Step[], number] = [[], 0];
  for (let round = 0; round < MOST_ROUNDS && leadIn.length + steps.length < earlier.length; round++) {
    const paths = await pathsBehindFixes(repository, [...leadIn, ...steps], fixes);
    if (paths.length === known) return leadIn;
    if (!canLimitTo(paths)) break;
    [leadIn, known] = [await touching(repository, earlier, paths), paths.length];
  }
  return earlier;
}
