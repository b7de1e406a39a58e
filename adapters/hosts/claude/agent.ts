import { readBrief, textIn, writtenLines } from "../../../ingest/read/fields";
import { WorkLog, type WorkState } from "../../../ingest/read/work-log";
import type { PullRequest, Sighting, Vocabulary } from "../../../lib/model";
import { parsePullRequest } from "../../../lib/text/mentions";
import { readVerdictPath } from "../../../lib/text/report";
import { isReviewTool } from "../../../lib/text/reviews";
import { countOf, type LooseObject, nameOf, objectOf, textOf } from "../../../lib/util";
import { Runs, type RunsState } from "./runs";
import { messagesIn, opensWithMessage, sentIn } from "./teams";

export interface AgentState {
  sighting: Sighting;
  runs?: RunsState;
  work?: WorkState;
  /** The prompts and compactions seen, so that a line written twice counts once. */
  seen: string[];
  hasPrompt?: boolean;
  /** Its brief came as a message. */
  isTeammate?: boolean;
  responses: number;
  usedTools?: boolean;
}

const EDIT_TOOLS = new Set<unknown>(["Edit", "Write", "MultiEdit", "NotebookEdit"]);
/** What the client says in a person's name. It goes on with the turn, and opens none. */
const NOTICE =
  /^\s*(?:<(?:task-notification|teammate-message|local-command-|bash-|system-reminder)|\[Request interrupted)/;
const FORK_FRAMING = /^[\s\S]*<\/fork-boilerplate>\s*(?:[A-Z][a-z]+ directive: ?)?/;

function createdIn(pr: LooseObject): PullRequest | undefined {
  const number = countOf(pr.number);
  return pr.action === "created" && number ? (parsePullRequest(textOf(pr.url) ?? "") ?? { number }) : undefined;
}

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
    this.work = new WorkLog(vocabulary, state.work, { isBranchRecorded: true });
    this.#state = state;
    this.#vocabulary = vocabulary;
  }

  get awaitsPrompt(): boolean {
    return !this.#state.hasPrompt;
  }

  /** A session has runs and reports only where it was started as an agent. */
  get hasRuns(): boolean {
    return !this.sighting.isSession || this.sighting.type !== undefined;
  }

  /** Its first user line. */
  #prompt(line: LooseObject, text: string): void {
    if (line.isMeta === true && this.sighting.isSession) return;
    this.#state.hasPrompt = true;
    if (!text || line.isCompactSummary === true) return;
    const isFork = text.includes("</fork-boilerplate>");
    const brief = isFork ? text.replace(FORK_FRAMING, "") : text;
    this.sighting.brief = readBrief(brief, this.#vocabulary, this.sighting.isSession);
    if (isFork) this.sighting.replays = true;
  }

  /** A user line that is no tool's result. A subagent's opens a turn only where it is the brief or a resume. */
  hear(line: LooseObject, at: number | undefined): void {
    const { isSession } = this.sighting;
    const [whole, isBrief] = [textIn(objectOf(line.message).content), this.awaitsPrompt];
    if (isBrief && !isSession && opensWithMessage(whole)) this.#state.isTeammate = true;
    const messages = this.#state.isTeammate && line.isCompactSummary !== true ? messagesIn(whole) : undefined;
    if (messages === "") this.runs.close();
    const text = messages ?? whole;
    const isResume = messages ? true : objectOf(line.origin).kind === "coordinator";
    const isPersons = line.isMeta !== true && line.isCompactSummary !== true && !NOTICE.test(text);
    if (isBrief) this.#prompt(line, text);
    if (!(isSession ? isPersons : isBrief || isResume) || !this.#isFirstSight(line)) return;
    if (this.hasRuns && !isBrief && (isResume || this.#state.responses > 0)) this.runs.resume(at);
    this.work.prompt(text, at, isSession);
  }

  compact(line: LooseObject): void {
    if (this.#isFirstSight(line)) this.sighting.compactions = (this.sighting.compactions ?? 0) + 1;
  }

  /** Whether a line of this response is news. */
  responds(key: number, isNew: boolean): boolean {
    if (isNew) this.#state.responses++;
    return this.runs.follows(key, isNew);
  }

  callTool({ id, name, input: given }: LooseObject, at: number | undefined): void {
    const input = objectOf(given);
    this.#state.usedTools = true;
    this.runs.callTool(name, input);
    if (name === "SendMessage" && this.#state.isTeammate) this.runs.send(sentIn(input));
    if (EDIT_TOOLS.has(name)) this.work.edit(input.file_path, at, writtenLines(input));
    else if (isReviewTool(textOf(name) ?? "")) this.work.readReview(at);
    else if (input.command) this.work.run(id, input.command, at);
    else this.work.callTool(id, name, input);
    if (name === "Write" && readVerdictPath(nameOf(input.file_path) ?? "", this.#vocabulary)) {
      this.runs.writeVerdict(textOf(input.content) ?? "");
    }
  }

  /** `details`: the client's own account of the result, from beside the message. */
  takeResult(block: LooseObject, details: LooseObject, at: number | undefined): void {
    if (!this.work.awaits(block.tool_use_id)) return;
    const { commit, push, pr } = objectOf(details.gitOperation);
    const outcome = {
      output: textIn(block.content),
      hasFailed: Boolean(block.is_error),
      committed: { sha: nameOf(objectOf(commit).sha), branch: nameOf(objectOf(commit).branch) },
      pushed: nameOf(objectOf(push).branch),
      createdPullRequest: createdIn(objectOf(pr)),
    };
    this.work.answer(block.tool_use_id, outcome, at);
  }

  state(): AgentState {
    return { ...this.#state, runs: this.runs.state(), work: this.work.state };
  }

  finish(): Sighting {
    const { hasPrompt, responses, usedTools } = this.#state;
    return {
      ...this.sighting,
      runs: this.hasRuns ? this.runs.all() : undefined,
      work: this.work.done(),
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
