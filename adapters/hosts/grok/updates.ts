import type { Picked } from "../../../ingest/read/json/wanted";
import { briefIn, reportIn } from "../../../ingest/read/reports";
import { Steps } from "../../../ingest/read/steps";
import type { WorkState } from "../../../ingest/read/work-log";
import type { Brief, Report, Run, Sighting } from "../../../lib/model/facts";
import type { Fold, Line, LogReader, Reading } from "../../../lib/model/reader";
import { mergeReports } from "../../../lib/text/report";
import { isObject, type LooseObject, nameOf, objectOf, textOf, timeOf } from "../../../lib/util/loose";
import { latest } from "../../../lib/util/time";
import { agentOf, companion, OUTPUT } from "./folder";
import { responsesOf } from "./turns";

const LINE = {
  timestamp: true,
  params: {
    update: {
      sessionUpdate: true,
      toolCallId: true,
      status: true,
      rawInput: { command: true, file_path: true },
      _meta: { "x.ai/tool": { kind: true } },
    },
    _meta: { eventId: true, agentTimestampMs: true },
  },
} as const;

type GrokLine = Picked<typeof LINE>;
type Update = NonNullable<NonNullable<GrokLine["params"]>["update"]>;

interface State {
  at?: number;
  end?: number;
  hasPrompt?: boolean;
  brief?: Brief;
  /** The completed turns, by prompt. */
  runs: [string, Run][];
  /** The turn under way, and what it has said since its last tool call. */
  open?: { at?: number; said?: Report };
  /** Subagents of turns that have not ended, with the turn's prompt. */
  spawned: [agent: string, prompt: string][];
  includes: NonNullable<Sighting["includes"]>;
  steps?: WorkState;
}

const EDITING = new Set<unknown>(["edit", "write"]);

const updateOf = (line: Line) => objectOf(objectOf(objectOf(line.whole()).params).update);
const chunkOf = (line: Line) => textOf(objectOf(updateOf(line).content).text);

class Updates implements Fold<GrokLine, State> {
  readonly #reading: Reading;
  readonly #state: State;
  readonly #agent: ReturnType<typeof agentOf>;
  readonly #runs: Map<string, Run>;
  readonly #steps: Steps;

  constructor(reading: Reading, state: State = { runs: [], spawned: [], includes: [] }) {
    this.#reading = reading;
    this.#state = state;
    this.#agent = agentOf(reading);
    this.#runs = new Map(state.runs);
    this.#steps = new Steps(state.steps);
  }

  add({ params, timestamp }: GrokLine, line: Line): void {
    const [update, event] = [params?.update, nameOf(params?._meta?.eventId)];
    // A resume or a fork opens with a copy of the earlier folder's lines.
    if (!update || (event && !event.startsWith(this.#agent.agent))) return;
    const [state, kind] = [this.#state, update.sessionUpdate];
    const at = timeOf(params?._meta?.agentTimestampMs) ?? timeOf(timestamp);
    state.at ??= at;
    state.end = latest(state.end, at);
    if (kind === "user_message_chunk") this.#prompt(line, at);
    else if (kind === "agent_message_chunk") this.#say(line, at);
    else if (kind === "tool_call") this.#call(update, at);
    else if (kind === "tool_call_update") this.#result(update, line, at);
    else if (kind === "subagent_spawned") this.#spawn(updateOf(line));
    else if (kind === "turn_completed") this.#complete(updateOf(line), at);
  }

  finish(): State {
    const { at, end, brief, open, includes } = this.#state;
    const agent = this.#agent;
    this.#reading.output.fact(agent.agent, {
      ...agent,
      at,
      end,
      brief: agent.brief ?? brief,
      runs: agent.isSession ? undefined : [...this.#completedRuns(), ...(open ? [{ at: open.at }] : [])],
      includes: includes.length ? includes : undefined,
      work: this.#steps.done(),
      // Usage is written only when a turn ends.
      unmetered: this.#runs.size === 0 || undefined,
    });
    return { ...this.#state, runs: [...this.#runs], steps: this.#steps.state };
  }

  /** The parent keeps the last report in one piece, where the chunks may cut a line in two. */
  #completedRuns(): Run[] {
    const runs = [...this.#runs.values()];
    const whole = this.#state.open ? undefined : textOf(companion(this.#reading, OUTPUT).output);
    if (!whole || runs.length === 0) return runs;
    return [...runs.slice(0, -1), { ...runs.at(-1), report: reportIn(whole, this.#reading.vocabulary) }];
  }

  #prompt(line: Line, at: number | undefined): void {
    const state = this.#state;
    state.open ??= { at };
    this.#steps.interrupt();
    if (state.hasPrompt) return;
    state.hasPrompt = true;
    state.brief = briefIn(chunkOf(line) ?? "", this.#reading.vocabulary, this.#agent.isSession);
  }

  #say(line: Line, at: number | undefined): void {
    const open = this.#state.open ?? { at };
    if (!this.#agent.isSession) open.said = mergeReports(open.said, reportIn(chunkOf(line), this.#reading.vocabulary));
    this.#state.open = open;
  }

  #call({ toolCallId, rawInput, _meta }: Update, at: number | undefined): void {
    this.#state.open = { at: this.#state.open?.at ?? at };
    if (EDITING.has(_meta?.["x.ai/tool"]?.kind)) this.#steps.edit(rawInput?.file_path, at);
    else this.#steps.run(toolCallId, rawInput?.command, at);
  }

  #result({ toolCallId, status }: Update, line: Line, at: number | undefined): void {
    if ((status !== "completed" && status !== "failed") || !this.#steps.awaits(toolCallId)) return;
    this.#steps.answer(toolCallId, JSON.stringify(updateOf(line).content ?? ""), status === "failed", at);
  }

  #spawn(update: LooseObject): void {
    const [agent, prompt] = [nameOf(update.child_session_id), nameOf(update.parent_prompt_id)];
    if (agent && prompt) this.#state.spawned.push([agent, prompt]);
    this.#steps.interrupt();
  }

  #complete(update: LooseObject, at: number | undefined): void {
    const [state, prompt] = [this.#state, nameOf(update.prompt_id) ?? `${at}`];
    const responses = responsesOf(update, this.#agent.agent, this.#agent.ran, at ?? 0);
    for (const response of responses) this.#reading.output.response(response);
    if (this.#runs.has(prompt)) return;
    this.#runs.set(prompt, { at: state.open?.at ?? at, end: at, report: state.open?.said });
    state.open = undefined;
    for (const [agent, turn] of state.spawned) if (turn === prompt) state.includes.push({ agent, at: at ?? 0 });
    state.spawned = state.spawned.filter(([, turn]) => turn !== prompt);
  }
}

export const updatesReader: LogReader<GrokLine, State> = {
  name: "grok-updates",
  version: 1,
  wanted: LINE,
  isRecord: (value) => isObject(value) && isObject(objectOf(value.params).update),
  start: (reading, state) => new Updates(reading, state),
};
