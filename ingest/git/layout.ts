// How each commit reached the default branch. First parents do not tell: after a pull's merge, or a fast-forward over a
// merge, what the branch held before lies on the second side.

import type { CommitFact } from "../../lib/model";
import type { Logged } from "./log";
import { readCatchUp } from "./titles";

/** One diff to replay. */
export interface Step {
  sha: string;
  parent: string | undefined;
  /** When it reached the default branch. */
  at: number;
  /** The commit whose work the diff is. Absent where it only brings together lines that other steps wrote. */
  commit?: CommitFact;
  /** A merge whose two sides were replayed is two steps: against its second parent, and then against its first. */
  isSecondSide?: boolean;
  /** The later of those two. The lines that it adds have their writers from the earlier. */
  inherits?: boolean;
  /** The commits of a merged branch that are no steps themselves, oldest first. */
  inside: Logged[];
}

export interface DefaultBranch {
  name: string;
  /** Commits that it is known to have stood at. */
  tips: ReadonlySet<string>;
}

/** The branch that a commit was made on. With no `merge`, it is the default branch. */
interface Side {
  name?: string;
  merge?: CommitFact;
  landing?: CommitFact;
  /** Its commits along first parents, and the one that it began from. */
  own?: ReadonlySet<string | undefined>;
  /** Where its commits go, if they are no steps. */
  inside?: Logged[];
}

const INTEGRATION = /^(?:dev|develop(?:ment)?|staging|next|(?:release|integration)s?(?:[/-].*)?)$/i;

const isIntegration = ({ branch = "" }: CommitFact) => INTEGRATION.test(branch);

const isSlice = ({ pr, branch, subject }: CommitFact) =>
  pr !== undefined || (branch !== undefined && !/^(?:main|master)$| of /.test(branch) && !subject.includes("' of "));

/** Takes commits out of the log, parents first, and notes on each how it arrived. */
export class Layout {
  commits: CommitFact[] = [];
  steps: Step[] = [];
  #position = 0;
  readonly #log: Map<string, Logged>;
  readonly #placed = new Set<Logged>();
  readonly #branch: DefaultBranch;
  /** Merges can nest more deeply than calls. */
  readonly #tasks: (() => void)[] = [];

  constructor(log: Map<string, Logged>, branch: DefaultBranch) {
    this.#log = log;
    this.#branch = branch;
  }

  /** Adds all that `tip` holds and that has no place yet. */
  extendTo(tip: string): void {
    this.#plan(this.#unplacedFrom(tip), {});
    for (let task = this.#tasks.pop(); task; task = this.#tasks.pop()) task();
  }

  /** Gives the steps so far and forgets them. The next landing gets this position. */
  takeAll(position: number): Step[] {
    const { steps } = this;
    [this.commits, this.steps, this.#position] = [[], [], position];
    return steps;
  }

  /** Along first parents, newest first. */
  #unplacedFrom(sha: string): Logged[] {
    const run: Logged[] = [];
    for (let one = this.#log.get(sha); one && !this.#placed.has(one); one = this.#log.get(one.parents[0] ?? ""))
      run.push(one);
    return run;
  }

  #plan(run: Logged[], side: Side): void {
    for (const commit of run) this.#tasks.push(() => this.#visit(commit, side));
  }

  /** Whether a merge only brings in the default branch, or the remote's copy of the branch that it was made on. */
  #catchUp({ fact, parents }: Logged, side: Side): { into?: string } | undefined {
    if (!fact.isMerge || fact.pr !== undefined) return undefined;
    const said = readCatchUp(fact.subject, [this.#branch.name, side.name]);
    return said ?? (this.#branch.tips.has(parents[1] ?? "") ? {} : undefined);
  }

  #visit(commit: Logged, side: Side): void {
    if (this.#placed.has(commit)) return;
    this.#placed.add(commit);
    const { fact, parents } = commit;
    const runs = parents.slice(1).map((parent) => this.#unplacedFrom(parent));
    const catchUp = this.#catchUp(commit, side);
    // Only a fix needs a diff of its own. Who wrote a line inside any other merge is looked up when a fix blames it.
    const carriesSlices =
      isIntegration(fact) || runs.flat().some(({ fact: one }) => isIntegration(one) || (one.isFix && isSlice(one)));
    const [run = []] = runs;
    // Git's own subject for a merge says nothing of the work, so the commits must.
    const isUntitled = fact.branch !== undefined && fact.pr === undefined && !catchUp && !isIntegration(fact);
    if (isUntitled && run.length && run.every((one) => one.fact.isFix && !one.fact.isMerge)) fact.isFix = true;
    const fork = run.length ? run.at(-1)?.parents[0] : parents[1];
    // Into any other branch, a merge can bring lines that had landed already, which it must not seem to write.
    const bringsOthers = fact.isMerge && side.own && (!side.own.has(fork) || run.some((one) => one.fact.isMerge));
    const inside = side.inside ?? (catchUp || carriesSlices || bringsOthers ? undefined : []);
    const own = new Set([fork, ...run.map((one) => one.fact.sha)]);
    const merged = catchUp ? side : { name: fact.branch, merge: fact, landing: side.landing ?? fact, own, inside };
    if (catchUp) {
      fact.isFix = undefined;
      const isFastForward = !side.merge && catchUp.into !== this.#branch.name && !INTEGRATION.test(catchUp.into ?? "");
      fact.branch = isFastForward ? catchUp.into : undefined;
      if (fact.branch) this.#claimFirstSide(commit, fork);
    }
    this.#tasks.push(() => this.#place(commit, side, catchUp !== undefined, inside));
    for (const each of runs.reverse()) this.#plan(each, merged);
  }

  /** A branch took the default branch in, which was then fast-forwarded to it. Its own commits lie above the fork. */
  #claimFirstSide({ fact: merge, parents }: Logged, fork: string | undefined): void {
    for (let one = this.#log.get(parents[0] ?? ""); one; one = this.#log.get(one.parents[0] ?? "")) {
      const { fact } = one;
      if (fact.sha === fork || fact.pr !== undefined || (fact.isMerge && fact.branch !== merge.branch)) return;
      fact.mergedBy = merge.sha;
      if (fact.isMerge) return void Object.assign(fact, { branch: undefined });
    }
  }

  #place(commit: Logged, side: Side, isCatchUp: boolean, inside: Logged[] | undefined): void {
    const { fact, parents } = commit;
    this.commits.push(fact);
    if (side.landing) {
      fact.landedBy = side.landing.sha;
      if (side.merge !== side.landing) fact.mergedBy = side.merge?.sha;
      // A commit inside a pull request is no fix. One that an integration branch received is.
      if (side.inside || !(isSlice(fact) || INTEGRATION.test(side.name ?? ""))) fact.isFix = fact.regresses = undefined;
    } else fact.position = this.#position++;
    if (side.inside) return void side.inside.push(commit);

    const step = { sha: fact.sha, at: (side.landing ?? fact).at, inside: inside ?? [] };
    const inherits = fact.isMerge && !inside;
    const ownWork = isCatchUp && fact.branch ? fact : undefined;
    if (inherits) this.steps.push({ ...step, parent: parents[1], commit: ownWork, isSecondSide: true });
    this.steps.push({ ...step, parent: parents[0], commit: isCatchUp ? undefined : fact, inherits });
  }
}
