import type { Output } from "../../lib/model";
import { hashOf, unique } from "../../lib/util";
import { addBlame } from "./blame";
import { READER_VERSION, type Repository, shallowCommitsOf, worktreesOf } from "./locate";
import { chainTo, commitsFrom, type Landing } from "./log";
import { readRefs } from "./refs";

interface Horizon {
  /** How far back commits matter. Null: all of them. */
  historyFrom: number | null;
  /** From when fixes are compared with what was merged. */
  checkedFrom: number;
}

interface Progress {
  /** Stands for the reader's version and for where a shallow clone is cut. */
  basis: number;
  tip: Landing;
  position: number;
  historyFrom: number;
  checkedFrom: number;
  /** False where files were missing, so that the next read tries them again. */
  isComplete: boolean;
}

/** Earlier origins and worktrees stay, because records still name them. */
interface State {
  origins: string[];
  worktrees: string[];
  progress?: Progress;
}

function positionAt(chain: Landing[], time: number): number {
  const position = chain.findIndex(({ at }) => at >= time);
  return position < 0 ? chain.length : position;
}

async function readCommits(
  repository: Repository,
  tip: string,
  { origins, progress: last }: State,
  horizon: Horizon,
  output: Output,
): Promise<{ progress: Progress; replacesAll: boolean }> {
  const cut = shallowCommitsOf(repository);
  const basis = hashOf(`${READER_VERSION} ${cut}`);
  const historyFrom = Math.min(horizon.historyFrom ?? 0, horizon.checkedFrom, last?.historyFrom ?? Infinity);
  const checkedFrom = Math.min(horizon.checkedFrom, last?.checkedFrom ?? Infinity);
  const holds =
    last?.basis === basis && last.isComplete && last.historyFrom === historyFrom && last.checkedFrom === checkedFrom;
  if (holds && last.tip.sha === tip) return { progress: last, replacesAll: false };

  const chain = await chainTo(repository, tip);
  const isRewritten = last !== undefined && chain[last.position]?.sha !== last.tip.sha;
  const from = holds && !isRewritten ? last.position + 1 : positionAt(chain, historyFrom);
  const commits = await commitsFrom(repository, chain, from, origins);
  // The oldest commit of a shallow clone would seem to have written every line.
  const floor = Math.max(positionAt(chain, checkedFrom), cut.includes(chain[0]?.sha ?? tip) ? 1 : 0);
  const toCompare = commits.filter(({ position = -1 }) => position >= floor);
  const isComplete = await addBlame(repository, toCompare, chain, floor);
  if (!isComplete) output.problem(null, "This clone lacks files of its history, so some escapes are unmeasured.");
  for (const commit of commits) output.fact(commit.sha, commit);
  const [link = { sha: tip, at: 0 }, position] = [chain.at(-1), chain.length - 1];
  return { progress: { basis, tip: link, position, historyFrom, checkedFrom, isComplete }, replacesAll: isRewritten };
}

/** Puts what is new since `state`. Throws one sentence where git is missing or cannot read the repository. */
export async function readRepository(
  repository: Repository,
  { state: stored, output, ...horizon }: Horizon & { state: unknown; output: Output },
): Promise<{ state: unknown; replacesAll: boolean }> {
  const last = stored as State | undefined;
  const { origins, hasBranches, defaultBranch } = await readRefs(repository);
  const place = {
    origins: unique([...origins, ...(last?.origins ?? [])]),
    worktrees: unique([...worktreesOf(repository), ...(last?.worktrees ?? [])]),
  };
  const state: State = { ...place, progress: last?.progress };
  // The latest read stands, whatever the times in it.
  const asOf = 0;
  output.fact("place", { kind: "place", ...place }, asOf);
  if (!defaultBranch) {
    const advice =
      "No default branch was found: name it with `git remote set-head origin NAME`, or with no remote `git config init.defaultBranch NAME`.";
    if (hasBranches) output.problem(null, advice);
    return { state, replacesAll: false };
  }
  const { name: branch, tip } = defaultBranch;
  const { progress, replacesAll } = await readCommits(repository, tip, state, horizon, output);
  const {
    checkedFrom,
    tip: { at },
  } = progress;
  const shallow = shallowCommitsOf(repository).trim() !== "" || undefined;
  output.fact("history", { kind: "history", branch, tip, at, origin: origins[0], shallow, checkedFrom }, asOf);
  return { state: { ...state, progress }, replacesAll };
}
