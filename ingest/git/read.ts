import { continuesHistory, keepAside } from "../../lib/derive/projects/clones";
import type { History, Output } from "../../lib/model";
import { hashOf, isPresent, unique } from "../../lib/util";
import { type Horizon, readBranch } from "./branch";
import { putGone } from "./gone";
import { instanceOf, READER_VERSION, type Repository, shallowCommitsOf, worktreesOf } from "./locate";
import { withFirstLandings } from "./rebased";
import { lastContactOf, remoteTipsOf } from "./reflogs";
import { type Refs, readRefs, type Tips } from "./refs";

interface Progress extends Horizon {
  /** Stands for the reader's version, the clone, and where a shallow one is cut. */
  basis: number;
  /** Of the default branch, and of a local copy that has diverged. */
  tips: string;
  /** False where files were missing, so that the next read tries them again. */
  isComplete: boolean;
}

/** Earlier origins and worktrees stay, because records still name them. */
interface State {
  origins: string[];
  worktrees: string[];
  instance?: string;
  progress?: Progress;
}

interface Task extends Pick<Horizon, "checkedFrom"> {
  /** Null: all commits matter. */
  historyFrom: number | null;
  state: unknown;
  /** What earlier reads left. */
  stored?: History;
  /** Other paths that lead into it. */
  links?: string[];
  output: Output;
}

export interface RepositoryReading {
  state: State;
  /** The facts that were put are all that hold. */
  replacesAll: boolean;
  /** What is stored is of another repository, which had this folder before. */
  isAnother: boolean;
}

/** A commit that is put again replaces the stored one, whatever time that was stored under. */
const AFTER_ANY_COMMIT = 4e12;

const NO_DEFAULT_BRANCH =
  "No default branch was found: name it with `git remote set-head origin NAME`, or with no remote `git config init.defaultBranch NAME`.";

async function readHistory(repository: Repository, refs: Refs, branch: Tips, { stored, ...task }: Task, last?: State) {
  const [before, cut] = [last?.progress, shallowCommitsOf(repository).trim()];
  const progress: Progress = {
    basis: hashOf(`${READER_VERSION} ${instanceOf(repository)} ${cut}`),
    tips: `${branch.tip} ${branch.diverged}`,
    historyFrom: Math.min(task.historyFrom ?? 0, task.checkedFrom, before?.historyFrom ?? Infinity),
    checkedFrom: Math.min(task.checkedFrom, before?.checkedFrom ?? Infinity),
    isComplete: true,
  };
  const holds = (["basis", "historyFrom", "checkedFrom", "isComplete"] as const).every(
    (key) => before?.[key] === progress[key],
  );
  if (stored && holds && before?.tips === progress.tips) return { progress, history: stored };

  const tips = new Set([...remoteTipsOf(repository, branch.name), stored?.tip ?? ""]);
  const origins = unique([...refs.origins, ...refs.foreign, ...(last?.origins ?? [])]);
  async function read(tip: string, known: History | undefined): Promise<History> {
    const terms = { ...progress, origins, branch: { name: branch.name, tips }, known: known?.commits ?? [] };
    const { isComplete, continues, ...found } = await readBranch(repository, tip, terms);
    progress.isComplete &&= isComplete;
    const commits = await withFirstLandings(repository, terms.branch, tip, found.commits);
    const checkedFrom = continues ? known?.checkedFrom : found.checkedFrom;
    return { kind: "history", branch: branch.name, ...found, commits, checkedFrom, shallow: cut !== "" || undefined };
  }
  const history = await read(branch.tip, holds ? stored : undefined);
  const local = branch.diverged ? await read(branch.diverged, history) : undefined;
  return { progress, history, local };
}

/** Puts what is new since `state`. Throws one sentence where git is missing or cannot read the repository. */
export async function readRepository(repository: Repository, task: Task): Promise<RepositoryReading> {
  const { output, links = [] } = task;
  const refs = await readRefs(repository);
  let [last, stored] = [task.state as State | undefined, task.stored];
  const read = refs.defaultBranch && (await readHistory(repository, refs, refs.defaultBranch, task, last));
  if (!read && refs.hasBranches) output.problem(null, NO_DEFAULT_BRANCH);
  if (read && !read.progress.isComplete)
    output.problem(null, "This clone lacks files of its history, so some escapes are unmeasured.");
  // The latest read stands, whatever the times in it.
  const asOf = 0;
  if (!read && last && stored) {
    putGone(stored, output);
    return { state: last, replacesAll: false, isAnother: false };
  }

  const instance = instanceOf(repository);
  const mayBeAnother = last?.instance !== instance && !refs.origins.some((origin) => last?.origins.includes(origin));
  const isAnother = mayBeAnother && !!read && !!stored?.commits.length && !continuesHistory(read.history, stored);
  if (isAnother) [last, stored] = [undefined, undefined];
  const formerOrigins = (last?.origins ?? []).filter((origin) => ![...refs.origins, ...refs.foreign].includes(origin));
  const origins = [...refs.origins, ...formerOrigins];
  const worktrees = unique([...worktreesOf(repository), ...links, ...(last?.worktrees ?? [])]);
  const state = { origins, worktrees, instance, progress: read?.progress };
  output.fact("place", { kind: "place", origins, formerOrigins, worktrees }, asOf);
  if (!read) return { state, replacesAll: false, isAnother };

  const others = [stored, read.local].filter(isPresent).filter((other) => other !== read.history);
  const { commits, ...history } = others.reduce(keepAside, read.history);
  const contactAt = refs.tracksRemote ? lastContactOf(repository) : undefined;
  const names = { origin: origins[0], origins: [...origins, ...refs.foreign] };
  output.fact("history", { ...history, ...names, contactAt, isGone: undefined }, asOf);
  const [shas, unchanged] = [new Set(commits.map(({ sha }) => sha)), new Set(stored?.commits)];
  const replacesAll = [...unchanged].some(({ sha }) => !shas.has(sha));
  for (const commit of commits)
    if (replacesAll || !unchanged.has(commit)) output.fact(commit.sha, commit, AFTER_ANY_COMMIT);
  return { state, replacesAll, isAnother };
}
