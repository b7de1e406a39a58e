import type { Sighting } from "../../../lib/model/facts";
import type { Fold, Line, LogReader, Reading } from "../../../lib/model/reader";
import { REQUESTED_HERE } from "../../../lib/model/usage/response";
import { shortHashOf } from "../../../lib/util/hash";
import { isObject, type LooseObject, nameOf, objectOf, textOf, timeOf } from "../../../lib/util/loose";
import { Agent, type AgentState } from "./agent";
import { answeredCall, callIn, isAgentTool } from "./calls";
import { blocksOf, type ClaudeLine, LINE } from "./line";
import { metaBeside, withMeta } from "./meta";
import { namedByPath } from "./paths";
import { isNotice, putResponse } from "./responses";

interface State {
  /** By agent id. The session's own is the empty string. */
  agents: [string, AgentState][];
  /** Calls that no result has answered yet. */
  calls: [string, Sighting][];
  /** The session of the latest lines, and the time of its first line. A fork's file opens with its origin's lines. */
  session?: string;
  since?: number;
  /** The latest `api-request` lines. */
  requests: unknown[];
}

const REMEMBERED_REQUESTS = 4;

class Transcript implements Fold<ClaudeLine, State> {
  readonly #reading: Reading;
  readonly #named: ReturnType<typeof namedByPath>;
  readonly #state: State;
  readonly #agents = new Map<string, Agent>();
  readonly #calls: Map<string, Sighting>;
  /** Put last, when the file's session is known. */
  readonly #others = new Map<string, Sighting>();
  #agent: Agent | undefined;
  #agentId: unknown;

  constructor(reading: Reading, state: State = { agents: [], calls: [], requests: [] }) {
    this.#reading = reading;
    this.#named = namedByPath(reading.found.path);
    this.#state = state;
    this.#calls = new Map(state.calls);
    for (const [id, agent] of state.agents) this.#agents.set(id, this.#restore(agent));
  }

  add(record: ClaudeLine, line: Line): void {
    const { type } = record;
    if (record.sessionId !== this.#state.session || this.#state.since === undefined) this.#noteSession(record);
    if (type === "assistant") this.#assistant(record, line);
    else if (type === "user") this.#user(record, line);
    else if (type === "progress" && record.data?.type !== "hook_progress") this.#progress(objectOf(line.whole()));
    else if (type === "api-request")
      this.#state.requests = [record.id, ...this.#state.requests].slice(0, REMEMBERED_REQUESTS);
    else if (type === "system" && record.subtype === "compact_boundary")
      this.#agentOf(record, line)?.compact(objectOf(line.whole()));
    else if (type === "pr-link") {
      const session = this.#agents.get("");
      session?.work.link(objectOf(line.whole()), timeOf(record.timestamp), session.sighting.branch);
    }
  }

  finish(): State {
    const { output } = this.#reading;
    const session = this.#named.session ?? this.#state.session;
    for (const agent of this.#agents.values()) {
      const sighting = { ...agent.finish(), session };
      if (sighting.isSession) {
        sighting.agent = session;
        // A file that holds only copies must not seem to have made them first.
        if (session === this.#state.session) sighting.at = this.#state.since;
        else sighting.replays = true;
      }
      const meta = sighting.agent === this.#named.agent && metaBeside(this.#reading);
      output.fact(agent.key, meta ? withMeta(sighting, meta) : sighting);
    }
    for (const [key, sighting] of this.#others) {
      output.fact(key, { ...sighting, session: this.#named.session ?? sighting.session });
    }
    const agents = [...this.#agents].map(([id, agent]): [string, AgentState] => [id, agent.state()]);
    return { ...this.#state, agents, calls: [...this.#calls] };
  }

  #noteSession(record: ClaudeLine): void {
    const session = nameOf(record.sessionId);
    if (!session) return;
    const isBack = this.#state.session === this.#named.session && session !== this.#named.session;
    // Once the session that the path names has spoken, a stray line of another does not take the file over.
    if (isBack && this.#state.session !== undefined) return;
    this.#state.session = session;
    this.#state.since = timeOf(record.timestamp);
  }

  #restore(state: AgentState): Agent {
    const { agent, session, isSession } = state.sighting;
    return new Agent(shortHashOf(`${session} ${isSession ? "" : agent}`), state, this.#reading.vocabulary);
  }

  #agentOf(record: ClaudeLine, line: Line): Agent | undefined {
    if (this.#agent && record.agentId === this.#agentId) return this.#agent;
    const id = nameOf(record.agentId) ?? (this.#named.agent && this.#agents.has("") ? "" : this.#named.agent) ?? "";
    let agent = this.#agents.get(id);
    if (!agent) {
      const session = this.#named.session ?? this.#state.session;
      if (!session || (record.type !== "system" && !isObject(record.message))) return undefined;
      const cwd = nameOf(objectOf(line.whole()).cwd);
      const identity = id ? { agent: id } : { isSession: true };
      const sighting: Sighting = { kind: "sighting", via: "transcript", session, ...identity, cwd };
      agent = this.#restore({ sighting, seen: [], responses: 0 });
      this.#agents.set(id, agent);
    }
    this.#agent = agent;
    this.#agentId = record.agentId;
    return agent;
  }

  #visit(agent: Agent, record: ClaudeLine, at: number | undefined): void {
    const { sighting } = agent;
    sighting.at ??= at;
    if (at !== undefined && at > (sighting.end ?? 0)) sighting.end = at;
    if (record.gitBranch !== sighting.branch) sighting.branch = nameOf(record.gitBranch) ?? sighting.branch;
    agent.runs.touch(at);
  }

  #assistant(record: ClaudeLine, line: Line): void {
    const agent = this.#agentOf(record, line);
    if (!agent) return;
    const at = timeOf(record.timestamp);
    this.#visit(agent, record, at);
    if (!agent.sighting.isSession) agent.sighting.type ??= nameOf(record.attributionAgent);
    const flags = record.requestRef && this.#state.requests.includes(record.requestRef) ? REQUESTED_HERE : 0;
    const whole = () => objectOf(line.whole());
    const put = putResponse(this.#reading.output, record, whole, { actor: agent.key, at: at ?? 0, flags });
    if (isNotice(record) || !agent.responds(put?.key ?? at ?? 0, put?.isNew ?? true)) return;
    const blocks = blocksOf(record);
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      if (block?.type === "text" && !agent.sighting.isSession) {
        const later = line.later();
        agent.runs.say(() => textOf(objectOf(blocksOf(objectOf(later()))[index]).text) ?? "");
      }
      if (block?.type !== "tool_use") continue;
      const input = () => objectOf(objectOf(blocksOf(whole())[index]).input);
      agent.act(block, input, at);
      const callId = isAgentTool(block.name) && nameOf(block.id);
      if (!callId) continue;
      const call = { ...callIn(input(), this.#reading.vocabulary), ...this.#caller(agent, callId), at };
      this.#calls.set(callId, call);
      this.#others.set(shortHashOf(callId + (at ?? "")), call);
      agent.work.interrupt();
    }
  }

  #caller(agent: Agent, callId: string | undefined) {
    return { session: this.#state.session, parent: agent.sighting.agent, callId };
  }

  #user(record: ClaudeLine, line: Line): void {
    const agent = this.#agentOf(record, line);
    if (!agent) return;
    const at = timeOf(record.timestamp);
    const whole = () => objectOf(line.whole());
    if (agent.awaitsPrompt) agent.prompt(whole());
    else if (record.origin?.kind === "coordinator") agent.resume(whole(), at);
    this.#visit(agent, record, at);
    const blocks = blocksOf(record);
    if (!blocks[0]?.tool_use_id) agent.work.interrupt();
    for (const block of blocks) {
      if (block?.tool_use_id) agent.work.answer(block.tool_use_id, whole, at, agent.sighting.branch);
    }
    if (record.toolUseResult?.agentId) this.#answer(agent, nameOf(blocks[0]?.tool_use_id), whole(), at);
  }

  #answer(agent: Agent, callId: string | undefined, line: LooseObject, at: number | undefined): void {
    const call = callId ? this.#calls.get(callId) : undefined;
    const result = objectOf(line.toolUseResult);
    // Other tools' results can name an agent too, but only a launch's repeats its prompt.
    if (!callId || (!call && !result.prompt)) return;
    this.#calls.delete(callId);
    const key = shortHashOf(callId + (call ? (call.at ?? "") : "result"));
    const answered = answeredCall(call, result, this.#reading.vocabulary);
    this.#others.set(key, { ...answered, ...this.#caller(agent, callId), at: call?.at ?? at, end: at });
  }

  /** An older client's copy of a subagent's line. */
  #progress(line: LooseObject): void {
    const data = objectOf(line.data);
    const [agent, copy] = [nameOf(data.agentId), objectOf(data.message)];
    if (!agent || copy.type !== "assistant") return;
    const [actor, at] = [shortHashOf(`copy ${agent}`), timeOf(copy.timestamp ?? line.timestamp)];
    putResponse(this.#reading.output, copy, () => copy, { actor, at: at ?? 0, flags: 0 });
    const callId = nameOf(line.parentToolUseID);
    this.#others.set(actor, { kind: "sighting", via: "copy", session: this.#state.session, agent, callId, end: at });
  }
}

/** A line of a transcript has its own kind and session. Copies nested in another line lack the session. */
export const isTranscriptLine = (value: unknown): boolean =>
  isObject(value) && typeof value.type === "string" && typeof value.sessionId === "string";

export const transcriptReader: LogReader<ClaudeLine, State> = {
  name: "claude-transcript",
  version: 1,
  wanted: LINE,
  isRecord: isTranscriptLine,
  claims: (path) => /(?:agent-[\w-]+|[0-9a-f]{12})\.jsonl$/i.test(path),
  start: (reading, state) => new Transcript(reading, state),
};
