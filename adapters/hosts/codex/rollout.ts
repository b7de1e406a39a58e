import { readBrief, readReport } from "../../../ingest/read/fields";
import { isOneValue } from "../../../ingest/read/json/scan";
import { WorkLog, type WorkState } from "../../../ingest/read/work-log";
import type { Fold, LogReader, Reading, Run, Sighting } from "../../../lib/model";
import { isObject, type LooseObject, latest, nameOf, objectOf, textOf, timeOf } from "../../../lib/util";
import { promptIn, spawnedIn, spawnIn } from "./briefs";
import { Meter, type MeterState } from "./meter";
import { isInherited, threadIn, threadNamedBy } from "./thread";
import { followCall, followItem, followOutput } from "./tools";

interface State {
  thread: Sighting & { agent: string };
  /** A fork's lines are its parent's, until its first turn of its own. */
  isReplaying: boolean;
  /** The thread has answered, so later messages are not its brief. */
  isBriefed?: boolean;
  runs: Run[];
  /** The turn of the latest run. */
  turn?: string;
  /** That turn has begun, and its prompt is yet to come. */
  awaitsPrompt?: boolean;
  /** Spawns that no result has answered yet, by call. */
  spawns: [string, Sighting][];
  meter?: MeterState;
  steps?: WorkState;
}

/** The head of a tool's result, with its time and call. Results are most of a rollout's bytes. */
const RESULT_HEAD =
  /^\{"timestamp":"([\w:.-]+)",(?:"ordinal":\d+,)?"type":"response_item","payload":\{"type":"(?:function|custom_tool)_call_output",(?:"id":"[\w-]*",)?"call_id":"([\w-]+)"/;

/** Follows one thread, from the line after its header. */
class Rollout {
  readonly #reading: Reading;
  readonly #state: State;
  readonly #meter: Meter;
  readonly #work: WorkLog;
  readonly #spawns: Map<unknown, Sighting>;

  constructor(reading: Reading, state: State) {
    this.#reading = reading;
    this.#state = state;
    this.#meter = new Meter(reading.output, state.thread.agent, state.meter);
    this.#work = new WorkLog(reading.vocabulary, state.steps);
    if (!state.steps) this.#work.standOn(state.thread.branch, state.thread.at);
    this.#spawns = new Map(state.spawns);
  }

  skim(line: string): boolean {
    const [, timestamp, callId] = RESULT_HEAD.exec(line) ?? [];
    if (!callId || this.#work.awaits(callId) || this.#spawns.has(callId) || !isOneValue(line)) return false;
    const { thread, isReplaying } = this.#state;
    if (!isReplaying) thread.end = latest(thread.end, timeOf(timestamp));
    return true;
  }

  add(type: unknown, payload: LooseObject, at: number | undefined): void {
    const state = this.#state;
    // A fork goes on in the tier that it inherits.
    if (payload.type === "thread_settings_applied") this.#meter.applySettings(payload);
    if (state.isReplaying) {
      if (payload.type === "token_count") this.#meter.moves(payload);
      if (payload.type !== "task_started" || isInherited(payload, state.thread)) return;
      state.isReplaying = false;
    }
    state.thread.end = latest(state.thread.end, at);
    if (type === "event_msg") this.#event(payload, at);
    else if (type === "response_item") this.#item(payload, at);
    else if (type === "turn_context") this.#meter.context(payload);
    else if (type === "token_usage_record") this.#meter.record(payload, at ?? 0);
    // With no summary it was made on the server, where an old client records no usage for it.
    else if (type === "compacted" && !this.#meter.state.hasRecords && !payload.message) {
      state.thread.compactions = (state.thread.compactions ?? 0) + 1;
    }
  }

  finish(): State {
    const { thread, runs } = this.#state;
    const { model, effort } = this.#meter.state;
    this.#reading.output.fact(thread.agent, {
      ...thread,
      ran: model ? { model, effort } : undefined,
      runs: thread.isSession ? undefined : runs.length ? runs : [{ at: thread.at, end: thread.end }],
      work: this.#work.done(),
    });
    const spawns = [...this.#spawns] as State["spawns"];
    return { ...this.#state, spawns, meter: this.#meter.state, steps: this.#work.state };
  }

  #event(payload: LooseObject, at: number | undefined): void {
    const state = this.#state;
    const run = state.runs.at(-1);
    if (payload.type === "task_started") this.#startTurn(nameOf(payload.turn_id), at);
    else if (payload.type === "token_count") this.#meter.count(payload, at ?? 0);
    else if (payload.type === "item_completed") followItem(this.#work, objectOf(payload.item), at, state.thread.cwd);
    if (!run || (payload.type !== "task_complete" && payload.type !== "turn_aborted")) return;
    const { error, last_agent_message: message } = payload;
    run.end = at;
    run.report = error ? undefined : readReport(message, this.#reading.vocabulary);
  }

  #startTurn(turn: string | undefined, at: number | undefined): void {
    const state = this.#state;
    if (turn && turn === state.turn) return;
    state.turn = turn;
    this.#meter.enter(turn);
    state.awaitsPrompt = true;
    if (!state.thread.isSession) state.runs.push({ at });
  }

  #item(payload: LooseObject, at: number | undefined): void {
    const { type, role } = payload;
    if (type === "agent_message" || role === "user") this.#prompt(payload, at);
    else if (role === "assistant") this.#state.isBriefed = true;
    else if (type === "function_call" || type === "custom_tool_call") this.#call(payload, at);
    else if (type === "function_call_output" || type === "custom_tool_call_output") this.#output(payload, at);
  }

  #prompt(payload: LooseObject, at: number | undefined): void {
    const { thread, isBriefed, awaitsPrompt, runs } = this.#state;
    const prompt = textOf(promptIn(payload));
    if (prompt && !isBriefed) thread.brief = readBrief(prompt, this.#reading.vocabulary, thread.isSession);
    // Between agents a prompt may be encrypted. What a session hears from its agents opens no turn.
    const opensTurn = thread.isSession ? prompt && payload.role === "user" : awaitsPrompt && (prompt || payload.author);
    if (!opensTurn) return;
    this.#work.prompt(prompt ?? "", runs.at(-1)?.at ?? at, thread.isSession);
    this.#state.awaitsPrompt = undefined;
  }

  #call(payload: LooseObject, at: number | undefined): void {
    const { thread } = this.#state;
    this.#state.isBriefed = true;
    const callId = nameOf(payload.call_id);
    followCall(this.#work, payload, at, thread.cwd);
    if (payload.name !== "spawn_agent" || !callId) return;
    const caller = { session: thread.session, parent: thread.isSession ? undefined : thread.agent };
    const asked = spawnIn(payload, this.#reading.vocabulary);
    this.#spawns.set(callId, { kind: "sighting", via: "call", host: "codex", ...caller, ...asked, callId, at });
    this.#work.interrupt();
  }

  #output(payload: LooseObject, at: number | undefined): void {
    followOutput(this.#work, payload, at);
    const call = this.#spawns.get(payload.call_id);
    if (!call) return;
    this.#spawns.delete(payload.call_id);
    const spawned = spawnedIn(payload);
    if (spawned) this.#reading.output.fact(`call ${spawned.agent ?? spawned.task}`, { ...call, ...spawned });
  }
}

/** A file whose header is damaged still names its thread, but not its seat. The next header would be its parent's. */
function stateAt({ type, timestamp, payload }: LooseObject, lineNumber: number, { found }: Reading): State | undefined {
  const meta = type === "session_meta" ? objectOf(payload) : {};
  const [id, named, at] = [nameOf(meta.id), threadNamedBy(found.path), timeOf(timestamp)];
  const begun = { runs: [], spawns: [] };
  if (id && (!named || named === id || lineNumber === 1)) {
    return { ...begun, thread: { ...threadIn(meta, id, at), agent: id }, isReplaying: Boolean(meta.forked_from_id) };
  }
  if (!named) return undefined;
  return {
    ...begun,
    thread: { kind: "sighting", via: "transcript", host: "codex", agent: named, at },
    isReplaying: true,
  };
}

function fold(reading: Reading, state: State | null | undefined): Fold<State | null> {
  let rollout = state ? new Rollout(reading, state) : undefined;
  return {
    skim: (line) => rollout?.skim(line) ?? false,
    add(record, line) {
      if (!isObject(record.payload)) return;
      const first = rollout ? undefined : stateAt(record, line.number, reading);
      if (first) rollout = new Rollout(reading, first);
      rollout?.add(record.type, record.payload, timeOf(record.timestamp));
    },
    finish: () => rollout?.finish() ?? null,
  };
}

export const rolloutReader: LogReader<State | null> = {
  name: "codex-rollout",
  version: 4,
  isRecord: (value) => isObject(value) && typeof value.type === "string" && isObject(value.payload),
  claims: (path) => threadNamedBy(path) !== undefined,
  start: fold,
};
