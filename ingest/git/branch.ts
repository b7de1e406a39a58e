// Reads one branch's commits, beyond those that are known.

import { ESCAPE_WINDOW } from "../../lib/derive/escapes/sign";
import type { CommitFact, History } from "../../lib/model";
import { addBlame } from "./blame";
import { type DefaultBranch, Layout, type Step } from "./layout";
import { type Repository, shallowCommitsOf } from "./locate";
import { chainTo, readLog } from "./log";

export interface Horizon {
  /** How far back commits matter. */
  historyFrom: number;
  /** From when fixes are compared with what was merged. */
  checkedFrom: number;
}

interface Task extends Horizon {
  branch: DefaultBranch;
  origins: string[];
  /** Commits that were read in the same way, and need not be again. */
  known: readonly CommitFact[];
}

export interface ReadBranch extends Pick<History, "commits" | "tip" | "at" | "checkedFrom"> {
  /** It goes on from a known commit, and holds those up to there. */
  continues: boolean;
  /** False where files were missing. */
  isComplete: boolean;
}

function indexAt(list: { at: number }[], time: number): number {
  const index = list.findIndex(({ at }) => at >= time);
  return index < 0 ? list.length : index;
}

/** The known commits that landed up to a position. */
function knownUpTo(known: readonly CommitFact[], landings: Map<string, number>, last: number): CommitFact[] {
  return known.filter(({ sha, landedBy }) => (landings.get(landedBy ?? sha) ?? Infinity) <= last);
}

export async function readBranch(repository: Repository, tip: string, task: Task): Promise<ReadBranch> {
  const { branch, origins, known, historyFrom } = task;
  const chain = await chainTo(repository, tip);
  const landings = new Map(
    known.flatMap(({ sha, position, isAside }) => (position === undefined || isAside ? [] : [[sha, position]])),
  );
  const base = chain.findLastIndex(({ sha }) => landings.has(sha));
  const basePosition = landings.get(chain[base]?.sha ?? "");
  const from = base < 0 ? indexAt(chain, historyFrom) : base + 1;
  let log = await readLog(repository, [tip], chain[from - 1]?.sha, origins);

  // A new fix may change lines of the weeks before it.
  const firstFix = [...log.values()].reduce((at, { fact }) => (fact.isFix ? Math.min(at, fact.at) : at), Infinity);
  const start = base < 0 ? from : Math.min(from, indexAt(chain, Math.max(firstFix - ESCAPE_WINDOW, task.checkedFrom)));
  if (start < from) log = await readLog(repository, [tip], chain[start - 1]?.sha, origins);
  const layout = new Layout(log, branch);
  layout.extendTo(chain[from - 1]?.sha ?? "");
  const earlier = layout.takeAll(basePosition === undefined ? from : Math.floor(basePosition) + 1);
  layout.extendTo(tip);

  // The oldest commits of a shallow clone would seem to have written every line.
  const cut = new Set(shallowCommitsOf(repository).split("\n"));
  const cutAt = [...layout.commits, ...chain.slice(0, 1)].reduce(
    (latest, { sha, at }) => (cut.has(sha) ? Math.max(latest, at) : latest),
    0,
  );
  const comparable = (steps: Step[]) => steps.filter(({ sha }) => !cut.has(sha));
  const steps = layout.steps.slice(earlier.length ? 0 : indexAt(layout.steps, task.checkedFrom));
  const isComplete = await addBlame(repository, comparable(earlier), comparable(steps));
  for (const commit of layout.commits)
    if (commit.isFix && cutAt && commit.at - cutAt <= ESCAPE_WINDOW) commit.blindUntil = cutAt;

  const again = new Set(layout.commits.map(({ sha }) => sha));
  const kept = basePosition === undefined ? [] : knownUpTo(known, landings, basePosition);
  return {
    tip,
    at: chain.at(-1)?.at ?? 0,
    checkedFrom: Math.max(task.checkedFrom, cutAt && cutAt + 1000),
    commits: [...kept.filter(({ sha }) => !again.has(sha)), ...layout.commits],
    continues: base >= 0,
    isComplete,
  };
}
