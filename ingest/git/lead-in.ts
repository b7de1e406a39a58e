// The commits that must be replayed before new ones, so that the writers of a fix's lines are known.

import type { CommitFact } from "../../lib/model";
import { addTo } from "../../lib/util";
import { eachDiff } from "./diffs";
import type { Repository } from "./locate";
import type { Landing } from "./log";
import { gitRecords } from "./run";
import { findChangedLines, findTransfers, Writers } from "./writers";

/** Beyond these, narrowing costs more than replaying every commit. */
const MOST_ROUNDS = 4;
const MOST_PATHS = 200;
/** Git quoted it, or it is no UTF-8, so it would name no file. */
const INEXACT_PATH = /[\\\uFFFD]/;

/** The files whose lines the fixes changed, and all from which these commits brought lines into them. */
async function pathsBehindFixes(repository: Repository, chain: Landing[], positions: number[], fixes: Set<unknown>) {
  const [writers, paths, sources] = [new Writers(), new Set<string>(), new Map<string, string[]>()];
  await eachDiff(repository, chain, positions, (position, files) => {
    const changes = writers.replay(position, files);
    for (const [to, from] of findTransfers(changes)) addTo(sources, to, from);
    if (fixes.has(position)) for (const { path } of findChangedLines(changes)) paths.add(path);
  });
  for (const path of paths) for (const from of sources.get(path) ?? []) paths.add(from);
  return [...paths];
}

async function touching(repository: Repository, chain: Landing[], positions: number[], paths: string[]) {
  const [below, last] = [chain[(positions[0] ?? 0) - 1], chain[positions.at(-1) ?? 0]];
  const input = [`${last?.sha}`, ...(below ? [`^${below.sha}`] : []), "--", ...paths];
  const shas = new Set(await gitRecords(repository, ["rev-list", "--first-parent", "--stdin"], { input }));
  return positions.filter((position) => shas.has(chain[position]?.sha ?? ""));
}

/** Those of the `earlier` positions that bear on the fixes among `commits`, which follow them. */
export async function findLeadIn(
  repository: Repository,
  chain: Landing[],
  earlier: number[],
  commits: CommitFact[],
): Promise<number[]> {
  const positions = commits.flatMap(({ position }) => position ?? []);
  const fixes = new Set(commits.filter(({ isFix }) => isFix).map(({ position }) => position));
  let [leadIn, known]: [number[], number] = [[], 0];
  for (let round = 0; round < MOST_ROUNDS && leadIn.length + commits.length < earlier.length; round++) {
    const paths = await pathsBehindFixes(repository, chain, [...leadIn, ...positions], fixes);
    if (paths.length === known) return leadIn;
    if (paths.length > MOST_PATHS || paths.some((path) => INEXACT_PATH.test(path))) break;
    [leadIn, known] = [await touching(repository, chain, earlier, paths), paths.length];
  }
  return earlier;
}
