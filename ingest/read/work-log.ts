import type { PullRequest, Vocabulary, Work } from "../../lib/model";
import {
  findCreatedPullRequest,
  isBookkeeping,
  mayUseGit,
  planWrittenIn,
  workInCommand,
} from "../../lib/text/git-commands";
import { nameOf, textOf } from "../../lib/util";

const MOST_PENDING = 21;

export interface WorkState {
  done: Work[];
  /** By tool call: what its command does, if it succeeds. */
  pending: [string, Work[]][];
  /** The next edit opens a new span: a review may have come in between. */
  isInterrupted?: boolean;
  /** It holds while the checkout stays on one of `from`. */
  lastPush?: { branch: string | undefined; from: string[] };
}

/** How a command ended. */
export interface Outcome {
  output: string;
  hasFailed: boolean;
  /** Where the host itself names the branch or the pull request, that beats the command and its output. */
  pushed?: string;
  createdPullRequest?: PullRequest;
}

/** The branch that the agent is on now, given the last one that it created. */
type CurrentBranch = (created: string | undefined) => string | undefined;

/** Follows an agent's edits, branches and pull requests, on any host. Ids, paths and commands are taken as recorded. */
export class WorkLog {
  readonly vocabulary: Vocabulary;
  readonly state: WorkState;
  readonly #currentBranch: CurrentBranch;

  constructor(
    vocabulary: Vocabulary,
    state: WorkState = { done: [], pending: [] },
    currentBranch: CurrentBranch = (created) => created,
  ) {
    this.vocabulary = vocabulary;
    this.state = state;
    this.#currentBranch = currentBranch;
  }

  edit(path: unknown, at: number | undefined): void {
    const file = textOf(path) ?? "";
    this.#notePhases(file, at);
    if (isBookkeeping(file, this.vocabulary)) return;
    const branch = this.#branch();
    const span = this.state.isInterrupted ? undefined : this.state.done.findLast(({ did }) => did === "edit");
    if (span && span.branch === branch) span.end = at;
    else this.state.done.push({ did: "edit", at, branch });
    this.state.isInterrupted = undefined;
  }

  /** A shell command was called. If its result can tell anything, the call is awaited from here on. */
  run(callId: unknown, command: unknown, at: number | undefined): void {
    const [id, text] = [nameOf(callId), textOf(command) ?? ""];
    if (text.includes(">")) this.#notePhases(text, at);
    if (!id || !mayUseGit(text)) return;
    const work = workInCommand(text);
    if (work.length === 0 && !/\bpush\b/.test(text)) return;
    this.state.pending.push([id, work]);
    if (this.state.pending.length > MOST_PENDING) this.state.pending.shift();
  }

  /** The result of any other call need not be parsed. */
  awaits(callId: unknown): boolean {
    return this.state.pending.some(([id]) => id === callId);
  }

  /** Whether a line that has not been parsed names a call that is awaited. */
  awaitsAnyIn(line: string): boolean {
    return this.state.pending.some(([id]) => line.includes(id));
  }

  answer(callId: unknown, { output, hasFailed, pushed, createdPullRequest }: Outcome, at: number | undefined): void {
    const index = this.state.pending.findIndex(([id]) => id === callId);
    if (index < 0) return;
    const work = this.state.pending.splice(index, 1)[0]?.[1] ?? [];
    const branch = this.#branch();
    // A chain of commands can fail after its branch was made, but a failed push pushed nothing.
    const steps = work.filter(({ did }) => did === "create-branch" || (did === "push" && !pushed && !hasFailed));
    if (pushed) steps.push({ did: "push", branch: pushed });
    const from = [branch, ...steps.map((step) => step.branch)].map((name) => name ?? "");
    for (const step of steps) {
      this.state.lastPush = step.did === "push" ? { branch: step.branch, from } : undefined;
      this.state.done.push({ ...step, at });
    }
    const opened = work.find(({ did }) => did === "open-pr");
    const pr = opened && (createdPullRequest ?? findCreatedPullRequest(output));
    const head = opened?.branch ?? steps.at(-1)?.branch ?? this.#headFrom(branch);
    if (pr) this.state.done.push({ did: "open-pr", pr, at, branch: head });
  }

  forgetCalls(): void {
    this.state.pending = [];
  }

  /** The host says that the agent works on this pull request. */
  link(pr: PullRequest, at: number | undefined): void {
    if (this.state.done.some((work) => work.pr?.number === pr.number)) return;
    this.state.done.push({ did: "link-pr", pr, at, branch: this.#headFrom(this.#branch()) });
  }

  /** A new prompt or a new agent: a review may come before the next edit. */
  interrupt(): void {
    this.state.isInterrupted = true;
  }

  done(): Work[] | undefined {
    return this.state.done.length ? this.state.done : undefined;
  }

  #notePhases(target: string, at: number | undefined): void {
    const plan = planWrittenIn(target, this.vocabulary);
    if (plan) this.state.done.push({ did: "write-phases", plan, at });
  }

  #branch(): string | undefined {
    return this.#currentBranch(this.state.done.findLast(({ did }) => did === "create-branch")?.branch);
  }

  #headFrom(branch: string | undefined): string | undefined {
    const { lastPush } = this.state;
    return lastPush?.from.includes(branch ?? "") ? lastPush.branch : branch;
  }
}
