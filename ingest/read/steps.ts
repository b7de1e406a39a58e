import type { Work } from "../../lib/model/facts";
import { WorkLog, type WorkState } from "./work-log";

/** An agent's edits and shell commands, for hosts whose lines do not each name the branch. */
export class Steps {
  readonly #log: WorkLog;
  /** The branch that the agent began on. */
  branch: string | undefined;

  constructor(state: WorkState | undefined, branch?: string) {
    this.#log = new WorkLog(state);
    this.branch = branch;
  }

  get state(): WorkState {
    return this.#log.state;
  }

  edit(path: unknown, at: number | undefined): void {
    this.#log.call({ name: "Edit", input: { file_path: path } }, at, this.#currentBranch());
  }

  run(id: unknown, command: unknown, at: number | undefined): void {
    this.#log.call({ id, input: { command } }, at, undefined);
  }

  /** Whether a call's result can tell anything. Most cannot, and are never parsed. */
  awaits(id: unknown): boolean {
    return this.state.pending.some(([pending]) => pending === id);
  }

  answer(id: unknown, output: string, hasFailed: boolean, at: number | undefined): void {
    const result = { message: { content: [{ tool_use_id: id, content: output, is_error: hasFailed }] } };
    this.#log.answer(id, () => result, at, this.#currentBranch());
  }

  forgetCalls(): void {
    this.state.pending = [];
  }

  /** A new prompt or a new agent: a review may come before the next edit. */
  interrupt(): void {
    this.#log.interrupt();
  }

  done(): Work[] | undefined {
    return this.state.done.length ? this.state.done : undefined;
  }

  #currentBranch(): string | undefined {
    return this.state.done.findLast(({ did }) => did === "create-branch")?.branch ?? this.branch;
  }
}
