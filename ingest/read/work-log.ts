import { type Block, textIn } from "../../adapters/hosts/claude/line";
import type { Work } from "../../lib/model/facts";
import { createdPullRequestIn, isBookkeeping, mayUseGit, workInCommand } from "../../lib/text/git-commands";
import { pullRequestIn } from "../../lib/text/mentions";
import { countOf, type LooseObject, listOf, nameOf, objectOf, textOf } from "../../lib/util/loose";

const EDIT_TOOLS = new Set<unknown>(["Edit", "Write", "MultiEdit", "NotebookEdit"]);
const PHASES_FILE = /\.anti-hall[\\/]ship-it[\\/]([^\\/\s]{1,200})[\\/]STATE\.json/;

export interface WorkState {
  done: Work[];
  /** By tool call: what its command does, if it succeeds. */
  pending: [string, Work[]][];
  /** The next edit opens a new span: a review may have come in between. */
  isInterrupted?: boolean;
  /** It holds while the checkout stays on one of `from`. */
  lastPush?: { branch: string | undefined; from: string[] };
}

/** Follows an agent's edits, branches and pull requests. */
export class WorkLog {
  readonly state: WorkState;

  constructor(state: WorkState = { done: [], pending: [] }) {
    this.state = state;
  }

  call(block: NonNullable<Block>, at: number | undefined, branch: string | undefined): void {
    const isEdit = EDIT_TOOLS.has(block.name);
    const target = textOf(isEdit ? block.input?.file_path : block.input?.command) ?? "";
    const plan = target.includes("STATE.json") && (isEdit || target.includes(">")) && PHASES_FILE.exec(target)?.[1];
    if (plan) this.state.done.push({ did: "write-phases", plan, at });
    if (isEdit && !isBookkeeping(target)) this.#edit(at, branch);
    const id = nameOf(block.id);
    if (isEdit || !id || !mayUseGit(target)) return;
    const work = workInCommand(target);
    if (work.length || /\bpush\b/.test(target)) this.state.pending = [...this.state.pending.slice(-20), [id, work]];
  }

  interrupt(): void {
    this.state.isInterrupted = true;
  }

  /** The result of a call. */
  answer(callId: unknown, whole: () => LooseObject, at: number | undefined, branch: string | undefined): void {
    const { pending } = this.state;
    const index = pending.findIndex(([id]) => id === callId);
    if (index < 0) return;
    const work = pending.splice(index, 1)[0]?.[1] ?? [];
    const line = whole();
    const result = listOf(objectOf(line.message).content)
      .map(objectOf)
      .find((block) => block.tool_use_id === callId);
    const operation = objectOf(objectOf(line.toolUseResult).gitOperation);
    const pushed = nameOf(objectOf(operation.push).branch);
    // A chain of commands can fail after its branch was made, but a failed push pushed nothing.
    const steps = work.filter(({ did }) => did === "create-branch" || (did === "push" && !pushed && !result?.is_error));
    if (pushed) steps.push({ did: "push", branch: pushed });
    for (const step of steps) {
      const from = [branch, ...steps.map((one) => one.branch)].map((name) => name ?? "");
      this.state.lastPush = step.did === "push" ? { branch: step.branch, from } : undefined;
      this.state.done.push({ ...step, at });
    }
    const opened = work.find(({ did }) => did === "open-pr");
    const pr = opened && (createdIn(objectOf(operation.pr)) ?? createdPullRequestIn(textIn(result?.content)));
    const head = opened?.branch ?? steps.at(-1)?.branch ?? this.#headFrom(branch);
    if (pr) this.state.done.push({ did: "open-pr", pr, at, branch: head });
  }

  link(line: LooseObject, at: number | undefined, branch: string | undefined): void {
    const number = countOf(line.prNumber);
    if (number === undefined || this.state.done.some(({ pr }) => pr?.number === number)) return;
    const pr = { number, repo: nameOf(line.prRepository)?.toLowerCase() };
    this.state.done.push({ did: "link-pr", pr, at, branch: this.#headFrom(branch) });
  }

  #headFrom(branch: string | undefined): string | undefined {
    const { lastPush } = this.state;
    return lastPush?.from.includes(branch ?? "") ? lastPush.branch : branch;
  }

  #edit(at: number | undefined, branch: string | undefined): void {
    const span = this.state.isInterrupted ? undefined : this.state.done.findLast(({ did }) => did === "edit");
    if (span && span.branch === branch) span.end = at;
    else this.state.done.push({ did: "edit", at, branch });
    this.state.isInterrupted = undefined;
  }
}

function createdIn(pr: LooseObject) {
  const number = countOf(pr.number);
  return pr.action === "created" && number ? (pullRequestIn(textOf(pr.url) ?? "") ?? { number }) : undefined;
}
