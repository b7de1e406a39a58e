import { briefIn } from "../../../ingest/read/reports";
import { WorkLog, type WorkState } from "../../../ingest/read/work-log";
import type { Vocabulary } from "../../../lib/model/config";
import type { Sighting } from "../../../lib/model/facts";
import { isVerdictPath } from "../../../lib/text/report";
import { type LooseObject, nameOf, objectOf, textOf } from "../../../lib/util/loose";
import { type Block, textIn } from "./line";
import { Runs, type RunsState } from "./runs";

export interface AgentState {
  sighting: Sighting;
  runs?: RunsState;
  work?: WorkState;
  /** The resumes and compactions seen, so that a line written twice counts once. */
  seen: string[];
  hasPrompt?: boolean;
  responses: number;
  usedTools?: boolean;
}

const FORK_FRAMING = /^[\s\S]*<\/fork-boilerplate>\s*(?:[A-Z][a-z]+ directive: ?)?/;

/** What one file says of the session or subagent whose conversation it is. */
export class Agent {
  readonly key: string;
  readonly sighting: Sighting;
  readonly runs: Runs;
  readonly work: WorkLog;
  readonly #state: AgentState;
  readonly #vocabulary: Vocabulary;

  constructor(key: string, state: AgentState, vocabulary: Vocabulary) {
    this.key = key;
    this.sighting = state.sighting;
    this.runs = new Runs(vocabulary, state.runs);
    this.work = new WorkLog(state.work);
    this.#state = state;
    this.#vocabulary = vocabulary;
  }

  get awaitsPrompt(): boolean {
    return !this.#state.hasPrompt;
  }

  /** Its first user line. */
  prompt(line: LooseObject): void {
    const text = textIn(objectOf(line.message).content);
    if (line.isMeta === true && this.sighting.isSession) return;
    this.#state.hasPrompt = true;
    if (!text || line.isCompactSummary === true) return;
    const isFork = text.includes("</fork-boilerplate>");
    const brief = isFork ? text.replace(FORK_FRAMING, "") : text;
    this.sighting.brief = briefIn(brief, this.#vocabulary, this.sighting.isSession);
    if (isFork) this.sighting.replays = true;
  }

  resume(line: LooseObject, at: number | undefined): void {
    if (this.#isFirstSight(line)) this.runs.resume(at, textIn(objectOf(line.message).content));
  }

  compact(line: LooseObject): void {
    if (this.#isFirstSight(line)) this.sighting.compactions = (this.sighting.compactions ?? 0) + 1;
  }

  /** Whether a line of this response is news. */
  responds(key: number, isNew: boolean): boolean {
    if (isNew) this.#state.responses++;
    return this.runs.follows(key, isNew);
  }

  act(block: NonNullable<Block>, input: () => LooseObject, at: number | undefined): void {
    this.#state.usedTools = true;
    this.runs.callTool(block.name, input);
    this.work.call(block, at, this.sighting.branch);
    if (block.name === "Write" && isVerdictPath(nameOf(block.input?.file_path) ?? "")) {
      this.runs.writeVerdict(textOf(input().content) ?? "");
    }
  }

  state(): AgentState {
    return { ...this.#state, runs: this.runs.state(), work: this.work.state };
  }

  finish(): Sighting {
    const { hasPrompt, responses, usedTools } = this.#state;
    const { done } = this.work.state;
    return {
      ...this.sighting,
      runs: this.sighting.isSession ? undefined : this.runs.all(),
      work: done.length ? done : undefined,
      bare: (!hasPrompt && responses === 1 && !usedTools) || undefined,
    };
  }

  #isFirstSight(line: LooseObject): boolean {
    const id = nameOf(line.uuid);
    if (id && this.#state.seen.includes(id)) return false;
    if (id) this.#state.seen.push(id);
    return true;
  }
}
