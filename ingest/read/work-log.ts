import type { PullRequest, Vocabulary, Work } from "../../lib/model";
import { commitsInCommand, confirmCommits, findQuietSwitch, findSwitchedBranch } from "../../lib/text/commit-commands";
import {
  findCreatedPullRequest,
  folderEnteredIn,
  isBookkeeping,
  mayUseGit,
  planWrittenIn,
  workInCommand,
  workInToolCall,
  worktreeAddedIn,
} from "../../lib/text/git-commands";
import { hashLines, SAMPLE_SIZES, takeSample } from "../../lib/text/line-sample";
import { fetchesReview, pastesFindings } from "../../lib/text/reviews";
import { type LooseObject, nameOf, textOf } from "../../lib/util";
import { readBrief } from "./fields";

const MOST_PENDING = 21;
const MOST_WORKTREES = 10;
const LEAVES_FOLDER = /\bworktree add\b|\bgit -C |(?:^|[;&(\n]) *cd /;

export interface WorkState {
  done: Work[];
  /** By tool call: what its command does, if it succeeds, and whether in another folder than the agent's. */
  pending: [id: string, work: Work[], isElsewhere: boolean][];
  branch?: string;
  /** The branch of its own folder, while its commands run in another. */
  ownBranch?: string;
  /** The latest worktrees that it added. A quiet commit in one shows its branch in no other way. */
  worktrees?: [folder: number, branch: string][];
  /** The next edit opens a new span: a review or a commit may have come in between. */
  isInterrupted?: boolean;
  /** It holds while the checkout stays on one of `from`. */
  lastPush?: { branch: string | undefined; from: string[] };
}

/** How a command ended. */
export interface Outcome {
  output: string;
  hasFailed: boolean;
  /** Where the host itself names the commit, the branch or the pull request, that beats the command and its output. */
  committed?: Pick<Work, "sha" | "branch">;
  pushed?: string;
  createdPullRequest?: PullRequest;
}

type Time = number | undefined;

/** Follows an agent's turns, edits, commits and pull requests, on any host. Nothing of their text is kept. */
export class WorkLog {
  readonly vocabulary: Vocabulary;
  readonly state: WorkState;
  readonly #isBranchRecorded: boolean;

  /** Where the host does not record the branch on each line, it is followed through the agent's commands. */
  constructor(vocabulary: Vocabulary, state: WorkState = { done: [], pending: [] }, { isBranchRecorded = false } = {}) {
    this.vocabulary = vocabulary;
    this.state = state;
    this.#isBranchRecorded = isBranchRecorded;
  }

  /** A person's prompt, a subagent's brief or the message that resumes it. */
  prompt(text: string, at: Time, isSession: boolean | undefined): void {
    const isFirst = !this.state.done.some(({ did }) => did === "prompt");
    const { item, marker, tier, names, prs } =
      (isFirst ? undefined : readBrief(text, this.vocabulary, isSession)) ?? {};
    const brief = item || names || prs ? { item, marker, tier, names, prs } : undefined;
    this.standOn(this.state.ownBranch, at);
    this.state.ownBranch = undefined;
    this.#add({ did: "prompt", at, brief, followsReview: (isSession && pastesFindings(text)) || undefined });
  }

  standOn(branch: string | undefined, at: Time): void {
    if (!branch || branch === this.state.branch) return;
    this.state.branch = branch;
    this.#add({ did: "switch", at, branch });
  }

  edit(path: unknown, at: Time, written: string[] = []): void {
    const file = textOf(path) ?? "";
    this.#notePhases(file, at);
    if (isBookkeeping(file, this.vocabulary)) return;
    let span = this.state.isInterrupted ? undefined : this.state.done.findLast(({ did }) => did === "edit");
    if (span) span.end = at;
    else {
      span = { did: "edit", at, branch: this.state.branch };
      this.state.done.push(span);
    }
    const hashes = hashLines(file, written);
    if (hashes.length) span.lines = takeSample(hashes.concat(span.lines ?? []), SAMPLE_SIZES.edit);
    this.state.isInterrupted = undefined;
  }

  /** A shell command was called. If its result can tell anything, the call is awaited from here on. */
  run(callId: unknown, command: unknown, at: Time, isElsewhere = false): void {
    const [id, text] = [nameOf(callId), textOf(command) ?? ""];
    if (text.includes(">")) this.#notePhases(text, at);
    if (!id || !mayUseGit(text)) return;
    if (fetchesReview(text)) this.readReview(at);
    const branch = this.#followWorktrees(text);
    const work: Work[] = [
      ...commitsInCommand(text).map((commit) => ({ ...commit, at, branch })),
      ...workInCommand(text),
    ];
    // By the time of its result, a host that records the branch shows the new name.
    const current = work.find(({ did }) => did === "create-branch")?.branch ?? this.state.branch;
    for (const one of work) if (one.did === "rename-branch") one.from ??= current;
    if (/\bgit(?: -C \S+)? push\b/.test(text) && !work.some(({ did }) => did === "push")) work.push({ did: "push" });
    if (!this.#isBranchRecorded && /\b(?:checkout|switch)\b/.test(text))
      work.push({ did: "switch", branch: findQuietSwitch(text) });
    if (work.length) this.#await(id, work, isElsewhere || LEAVES_FOLDER.test(text));
  }

  /** A tool other than the shell was called. One that opens a pull request is awaited. */
  callTool(callId: unknown, name: unknown, input: LooseObject): void {
    const [id, opening] = [nameOf(callId), workInToolCall(textOf(name) ?? "", input)];
    if (id && opening) this.#await(id, [opening]);
  }

  readReview(at: Time): void {
    if (this.state.done.at(-1)?.did !== "read-review") this.#add({ did: "read-review", at });
  }

  /** The result of any other call need not be parsed. */
  awaits(callId: unknown): boolean {
    return this.state.pending.some(([id]) => id === callId);
  }

  /** Whether a line that has not been parsed names a call that is awaited. */
  awaitsAnyIn(line: string): boolean {
    return this.state.pending.some(([id]) => line.includes(id));
  }

  answer(callId: unknown, outcome: Outcome, at: Time): void {
    const index = this.state.pending.findIndex(([id]) => id === callId);
    if (index < 0) return;
    const [, work = [], isElsewhere] = this.state.pending.splice(index, 1)[0] ?? [];
    const asked = (kind: Work["did"]) => work.filter(({ did }) => did === kind);
    const before = this.state.branch;
    const [created, calledAt] = [asked("create-branch").at(-1)?.branch, asked("commit")[0]?.at ?? at];
    const calls = asked("commit").map((call) => ({ ...call, branch: created ?? call.branch }));
    const commits = confirmCommits(calls, outcome.output, outcome.hasFailed);
    if (outcome.committed?.sha && !commits.some(({ sha }) => sha))
      commits.push({ did: "commit", ...commits.pop(), ...outcome.committed });
    for (const commit of commits)
      this.#add({ ...commit, branch: commit.branch ?? created ?? before, at: calledAt, end: at });
    for (const { branch, from } of outcome.hasFailed ? [] : asked("rename-branch")) {
      this.#add({ did: "rename-branch", branch, from, at });
      if (from === before) this.standOn(branch, at);
    }
    this.#noteBranches(work, outcome, at);
    if (this.#isBranchRecorded) return;
    const quiet = outcome.hasFailed ? undefined : asked("switch")[0]?.branch;
    const branch = findSwitchedBranch(outcome.output) ?? quiet ?? commits.at(-1)?.branch ?? created;
    // Another folder's branch holds for this turn alone.
    if (branch) this.state.ownBranch = isElsewhere ? (this.state.ownBranch ?? before) : undefined;
    this.standOn(branch, at);
  }

  forgetCalls(): void {
    this.state.pending = [];
  }

  /** The host says that the agent works on this pull request. */
  link(pr: PullRequest, at: Time): void {
    if (this.state.done.some((work) => work.pr?.number === pr.number)) return;
    this.state.done.push({ did: "link-pr", pr, at, branch: this.#pushedFrom(this.state.branch) });
  }

  /** Another agent was started, so a review may come before the next edit. */
  interrupt(): void {
    this.state.isInterrupted = true;
  }

  done(): Work[] | undefined {
    const { done, pending, branch } = this.state;
    // A transcript may end between a commit's call and its result.
    const unanswered = pending.flatMap(([, work]) => work.filter(({ did, title }) => did === "commit" && title));
    const all = [...done, ...unanswered.map((commit) => ({ ...commit, branch }))];
    return all.length ? all : undefined;
  }

  #await(id: string, work: Work[], isElsewhere = false): void {
    this.state.pending = [...this.state.pending.slice(1 - MOST_PENDING), [id, work, isElsewhere]];
  }

  /** Gives the branch of the worktree that the command runs in, if the agent added that. */
  #followWorktrees(command: string): string | undefined {
    const added = worktreeAddedIn(command);
    if (added) this.state.worktrees = [...(this.state.worktrees ?? []).slice(1 - MOST_WORKTREES), added];
    const entered = this.state.worktrees && folderEnteredIn(command);
    return this.state.worktrees?.findLast(([folder]) => folder === entered)?.[1];
  }

  #add(work: Work): void {
    this.state.done.push(work);
    this.interrupt();
  }

  #noteBranches(work: Work[], { output, hasFailed, pushed, createdPullRequest }: Outcome, at: Time): void {
    const { branch } = this.state;
    // A chain of commands can fail after its branch was made, but a failed push pushed nothing.
    const steps = work.filter(({ did }) => did === "create-branch" || (did === "push" && !pushed && !hasFailed));
    if (pushed) steps.push({ did: "push", branch: pushed });
    const from = [branch, ...steps.map((step) => step.branch)].map((name) => name ?? "");
    for (const step of steps) {
      if (step.branch) this.state.lastPush = step.did === "push" ? { branch: step.branch, from } : undefined;
      this.state.done.push({ ...step, at });
    }
    const opened = work.find(({ did }) => did === "open-pr");
    const pr = opened && (createdPullRequest ?? findCreatedPullRequest(output));
    const head = opened?.branch ?? steps.findLast((step) => step.branch)?.branch ?? this.#pushedFrom(branch);
    if (pr) this.state.done.push({ did: "open-pr", pr, at, branch: head });
  }

  #notePhases(target: string, at: Time): void {
    const plan = planWrittenIn(target, this.vocabulary);
    if (plan) this.state.done.push({ did: "write-phases", plan, at });
  }

  /** A branch may be pushed under another name. */
  #pushedFrom(branch: string | undefined): string | undefined {
    const { lastPush } = this.state;
    return lastPush?.from.includes(branch ?? "") ? lastPush.branch : branch;
  }
}
