import { readBrief, readReport, textIn, tokensWithCacheInInput, writtenLines } from "../../../ingest/read/fields";
import { WorkLog, type WorkState } from "../../../ingest/read/work-log";
import {
  type Brief,
  type Fold,
  type LogReader,
  type Reading,
  type Report,
  type Response,
  type Run,
  type Sighting,
  UNFINISHED,
} from "../../../lib/model";
import { mergeReports } from "../../../lib/text/report";
import {
  countOf,
  hashOf,
  isObject,
  type LooseObject,
  latest,
  listOf,
  nameOf,
  objectOf,
  textOf,
  timeOf,
} from "../../../lib/util";
import { agentOf, companion, OUTPUT } from "./folder";

/** Grok counts a whole turn, by model. */
export function responsesOf(completed: LooseObject, actor: string, ran: Sighting["ran"], at: number): Response[] {
  const { usage } = completed;
  if (!isObject(usage)) return [];
  const byModel = Object.entries(objectOf(usage.modelUsage));
  const parts = byModel.length ? byModel : [[ran?.model, usage] as const];
  return parts.map(([name, part]) => {
    const [model, counts] = [nameOf(name) ?? null, objectOf(part)];
    // The summary's effort is that of the latest model. Another model's was never recorded.
    const effort = model === ran?.model ? (ran?.effort ?? null) : null;
    return {
      key: hashOf(`${actor} ${nameOf(completed.prompt_id) ?? at} ${model}`),
      producer: { actor, kind: "turn", model, effort },
      at,
      end: at,
      tokens: tokensWithCacheInInput({
        input: counts.inputTokens,
        cacheRead: counts.cachedReadTokens,
        cacheWrite: counts.cacheCreationTokens,
        output: counts.outputTokens,
      }),
      requests: countOf(counts.modelCalls) ?? 1,
      flags: (usage.usageIsIncomplete ?? completed.usageIsIncomplete) === true ? UNFINISHED : 0,
    };
  });
}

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

const chunkOf = (update: LooseObject) => textOf(objectOf(update.content).text);

class Updates implements Fold<State> {
  readonly #reading: Reading;
  readonly #state: State;
  readonly #agent: ReturnType<typeof agentOf>;
  readonly #runs: Map<string, Run>;
  readonly #work: WorkLog;

  constructor(reading: Reading, state: State = { runs: [], spawned: [], includes: [] }) {
    this.#reading = reading;
    this.#state = state;
    this.#agent = agentOf(reading);
    this.#runs = new Map(state.runs);
    this.#work = new WorkLog(reading.vocabulary, state.steps);
  }

  add({ params, timestamp }: LooseObject): void {
    const { update, _meta } = objectOf(params);
    const { eventId, agentTimestampMs } = objectOf(_meta);
    const event = nameOf(eventId);
    // A resume or a fork opens with a copy of the earlier folder's lines.
    if (!isObject(update) || (event && !event.startsWith(this.#agent.agent))) return;
    const [state, kind] = [this.#state, update.sessionUpdate];
    const at = timeOf(agentTimestampMs) ?? timeOf(timestamp);
    state.at ??= at;
    state.end = latest(state.end, at);
    if (kind === "user_message_chunk") this.#prompt(update, at);
    else if (kind === "agent_message_chunk") this.#say(update, at);
    else if (kind === "tool_call") this.#call(update, at);
    else if (kind === "tool_call_update") this.#result(update, at);
    else if (kind === "subagent_spawned") this.#spawn(update);
    else if (kind === "turn_completed") this.#complete(update, at);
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
      work: this.#work.done(),
      // Usage is written only when a turn ends.
      unmetered: this.#runs.size === 0 || undefined,
    });
    return { ...this.#state, runs: [...this.#runs], steps: this.#work.state };
  }

  /** The parent keeps the last report in one piece, where the chunks may cut a line in two. */
  #completedRuns(): Run[] {
    const runs = [...this.#runs.values()];
    const whole = this.#state.open ? undefined : textOf(companion(this.#reading, OUTPUT).output);
    if (!whole || runs.length === 0) return runs;
    return [...runs.slice(0, -1), { ...runs.at(-1), report: readReport(whole, this.#reading.vocabulary) }];
  }

  #prompt(update: LooseObject, at: number | undefined): void {
    const state = this.#state;
    // A prompt may come in several chunks.
    if (!state.open) this.#work.prompt(chunkOf(update) ?? "", at, this.#agent.isSession);
    state.open ??= { at };
    if (state.hasPrompt) return;
    state.hasPrompt = true;
    state.brief = readBrief(chunkOf(update) ?? "", this.#reading.vocabulary, this.#agent.isSession);
  }

  #say(update: LooseObject, at: number | undefined): void {
    const open = this.#state.open ?? { at };
    if (!this.#agent.isSession)
      open.said = mergeReports(open.said, readReport(chunkOf(update), this.#reading.vocabulary));
    this.#state.open = open;
  }

  #call({ toolCallId, rawInput, _meta }: LooseObject, at: number | undefined): void {
    this.#state.open = { at: this.#state.open?.at ?? at };
    const [tool, input] = [objectOf(objectOf(_meta)["x.ai/tool"]), objectOf(rawInput)];
    if (EDITING.has(tool.kind)) this.#work.edit(input.file_path, at, writtenLines(input));
    // One tool calls those of every MCP server.
    else if (input.tool_name) this.#work.callTool(toolCallId, input.tool_name, objectOf(input.tool_input));
    else this.#work.run(toolCallId, input.command, at);
  }

  #result({ toolCallId, status, content }: LooseObject, at: number | undefined): void {
    if ((status !== "completed" && status !== "failed") || !this.#work.awaits(toolCallId)) return;
    this.#work.answer(
      toolCallId,
      {
        output:
          textIn(listOf(content).map((block) => objectOf(block).content ?? block)) || JSON.stringify(content ?? ""),
        hasFailed: status === "failed",
      },
      at,
    );
  }

  #spawn(update: LooseObject): void {
    const [agent, prompt] = [nameOf(update.child_session_id), nameOf(update.parent_prompt_id)];
    if (agent && prompt) this.#state.spawned.push([agent, prompt]);
    this.#work.interrupt();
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

export const updatesReader: LogReader<State> = {
  name: "grok-updates",
  version: 4,
  isRecord: (value) => isObject(value) && isObject(objectOf(value.params).update),
  start: (reading, state) => new Updates(reading, state),
};
