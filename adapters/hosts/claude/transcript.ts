import { readCall } from "../../../ingest/read/fields";
import { type Fold, type LogReader, REQUESTED_HERE, type Reading, type Sighting } from "../../../lib/model";
import {
  countOf,
  isObject,
  type LooseObject,
  listOf,
  nameOf,
  objectOf,
  shortHashOf,
  textOf,
  timeOf,
} from "../../../lib/util";
import { Agent, type AgentState } from "./agent";
import { answeredCall, isAgentTool } from "./calls";
import { metaBeside, withMeta } from "./meta";
import { namedByPath } from "./paths";
import { isNotice, putResponse } from "./responses";
import { gistOf } from "./skim";
import { addTally, noteResume } from "./tallies";
import { isSpawn, teammateOfLine } from "./teams";

interface State {
  /** By agent id. The session's own is the empty string. */
  agents: [string, AgentState][];
  /** Calls that no result has answered yet. */
  calls: [string, Sighting][];
  /** The session of the latest lines, and the time of its first line. A fork's file opens with its origin's lines. */
  session?: string;
  since?: number;
  /** The agent that the session was started as. */
  type?: string;
  /** The latest `api-request` lines. */
  requests: unknown[];
}

const REMEMBERED_REQUESTS = 4;

const blocksOf = (record: LooseObject) => listOf(objectOf(record.message).content).map(objectOf);

class Transcript implements Fold<State> {
  readonly #reading: Reading;
  readonly #named: ReturnType<typeof namedByPath>;
  readonly #state: State;
  readonly #agents = new Map<string, Agent>();
  readonly #calls: Map<string, Sighting>;
  /** Put last, when the file's session is known. */
  readonly #others = new Map<string, Sighting>();

  constructor(reading: Reading, state: State = { agents: [], calls: [], requests: [] }) {
    this.#reading = reading;
    this.#named = namedByPath(reading.found.path);
    this.#state = state;
    this.#calls = new Map(state.calls);
    for (const [id, agent] of state.agents) this.#agents.set(id, this.#restore(agent));
  }

  skim(line: string): boolean {
    const gist = gistOf(line);
    if (!gist || !this.#isInSession(gist.sessionId)) return false;
    if (!gist.result) return true;
    const agent = this.#agents.get(this.#agentIdOf(gist.result));
    if (!agent || agent.awaitsPrompt || agent.work.awaitsAnyIn(line)) return false;
    this.#visit(agent, gist.result, timeOf(gist.result.timestamp));
    return true;
  }

  add(record: LooseObject): void {
    const { type } = record;
    if (!this.#isInSession(record.sessionId)) this.#noteSession(record);
    if (type === "assistant") this.#assistant(record);
    else if (type === "user") this.#user(record);
    else if (type === "progress") this.#progress(record);
    else if (type === "agent-setting") this.#state.type ??= nameOf(record.agentSetting);
    else if (type === "cost-state") this.#tally(record);
    else if (type === "pr-link") this.#link(record);
    else if (type === "system" && record.subtype === "compact_boundary") this.#agentOf(record)?.compact(record);
    else if (type === "api-request") {
      this.#state.requests = [record.id, ...this.#state.requests].slice(0, REMEMBERED_REQUESTS);
    }
  }

  finish(): State {
    const { output } = this.#reading;
    const session = this.#named.session ?? this.#state.session;
    for (const agent of this.#agents.values()) {
      const sighting = { ...agent.finish(), session };
      if (!sighting.agent) {
        sighting.agent = session;
        sighting.type ??= this.#state.type;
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

  #isInSession(sessionId: unknown): boolean {
    return sessionId === this.#state.session && this.#state.since !== undefined;
  }

  #noteSession(record: LooseObject): void {
    const session = nameOf(record.sessionId);
    if (!session) return;
    const isBack = this.#state.session === this.#named.session && session !== this.#named.session;
    // Once the session that the path names has spoken, a stray line of another does not take the file over.
    if (isBack && this.#state.session !== undefined) return;
    this.#state.session = session;
    this.#state.since = timeOf(record.timestamp);
  }

  #restore(state: AgentState): Agent {
    const { agent = "", session } = state.sighting;
    return new Agent(shortHashOf(`${session} ${agent}`), state, this.#reading.vocabulary);
  }

  #agentIdOf(record: LooseObject): string {
    return nameOf(record.agentId) ?? this.#named.agent ?? "";
  }

  #agentOf(record: LooseObject): Agent | undefined {
    const id = this.#agentIdOf(record);
    const known = this.#agents.get(id);
    if (known) return known;
    const session = this.#named.session ?? this.#state.session;
    if (!session || (record.type !== "system" && !isObject(record.message))) return undefined;
    const teammate = teammateOfLine(record);
    const identity = id ? { agent: id } : { type: this.#state.type, teammate, isSession: !teammate || undefined };
    const sighting: Sighting = { kind: "sighting", via: "transcript", session, ...identity, cwd: nameOf(record.cwd) };
    const agent = this.#restore({ sighting, seen: [], responses: 0 });
    this.#agents.set(id, agent);
    return agent;
  }

  #visit(agent: Agent, record: LooseObject, at: number | undefined): void {
    const { sighting } = agent;
    sighting.at ??= at;
    noteResume(sighting, at);
    if (at !== undefined && at > (sighting.end ?? 0)) sighting.end = at;
    if (record.gitBranch !== sighting.branch) {
      sighting.branch = nameOf(record.gitBranch) ?? sighting.branch;
      agent.work.standOn(sighting.branch, at);
    }
    agent.runs.touch(at);
  }

  #assistant(record: LooseObject): void {
    const agent = this.#agentOf(record);
    if (!agent) return;
    const at = timeOf(record.timestamp);
    this.#visit(agent, record, at);
    if (!agent.sighting.isSession) agent.sighting.type ??= nameOf(record.attributionAgent);
    const flags = record.requestRef && this.#state.requests.includes(record.requestRef) ? REQUESTED_HERE : 0;
    const put = putResponse(this.#reading.output, record, { actor: agent.key, at: at ?? 0, flags });
    if (isNotice(record) || !agent.responds(put?.key ?? at ?? 0, put?.isNew ?? true)) return;
    for (const block of blocksOf(record)) {
      if (block.type === "text" && agent.hasRuns) agent.runs.say(textOf(block.text) ?? "");
      if (block.type !== "tool_use") continue;
      agent.callTool(block, at);
      const callId = isAgentTool(block.name) && nameOf(block.id);
      if (!callId) continue;
      const call = { ...readCall(objectOf(block.input), this.#reading.vocabulary), ...this.#caller(agent, callId), at };
      this.#calls.set(callId, call);
      this.#others.set(shortHashOf(callId + (at ?? "")), call);
      agent.work.interrupt();
    }
  }

  #caller(agent: Agent, callId: string | undefined) {
    return { session: this.#state.session, parent: agent.sighting.agent, callId };
  }

  #user(record: LooseObject): void {
    const agent = this.#agentOf(record);
    if (!agent) return;
    const at = timeOf(record.timestamp);
    const blocks = blocksOf(record);
    if (agent.awaitsPrompt || !blocks[0]?.tool_use_id) agent.hear(record, at);
    this.#visit(agent, record, at);
    const details = objectOf(record.toolUseResult);
    for (const block of blocks) agent.takeResult(block, details, at);
    if (details.agentId || isSpawn(details)) this.#answer(agent, nameOf(blocks[0]?.tool_use_id), details, at);
  }

  #answer(agent: Agent, callId: string | undefined, result: LooseObject, at: number | undefined): void {
    const call = callId ? this.#calls.get(callId) : undefined;
    // Other tools' results can name an agent too, but only a launch's repeats its prompt.
    if (!callId || (!call && !result.prompt)) return;
    this.#calls.delete(callId);
    const key = shortHashOf(callId + (call ? (call.at ?? "") : "result"));
    const answered = answeredCall(call, result, this.#reading.vocabulary);
    this.#others.set(key, { ...answered, ...this.#caller(agent, callId), at: call?.at ?? at, end: at });
  }

  #tally(record: LooseObject): void {
    const session = this.#agents.get("");
    if (session) addTally(session.sighting, record);
  }

  #link(record: LooseObject): void {
    const [number, repo] = [countOf(record.prNumber), nameOf(record.prRepository)?.toLowerCase()];
    if (number !== undefined) this.#agents.get("")?.work.link({ number, repo }, timeOf(record.timestamp));
  }

  /** An older client's copy of a subagent's line. */
  #progress(line: LooseObject): void {
    const data = objectOf(line.data);
    const [agent, copy] = [nameOf(data.agentId), objectOf(data.message)];
    if (!agent || copy.type !== "assistant" || data.type === "hook_progress") return;
    const [actor, at] = [shortHashOf(`copy ${agent}`), timeOf(copy.timestamp ?? line.timestamp)];
    putResponse(this.#reading.output, copy, { actor, at: at ?? 0, flags: 0 });
    const callId = nameOf(line.parentToolUseID);
    this.#others.set(actor, { kind: "sighting", via: "copy", session: this.#state.session, agent, callId, end: at });
  }
}

/** A line of a transcript has its own kind and session. Copies nested in another line lack the session. */
export const isTranscriptLine = (value: unknown): boolean =>
  isObject(value) && typeof value.type === "string" && typeof value.sessionId === "string";

export const transcriptReader: LogReader<State> = {
  name: "claude-transcript",
  version: 4,
  isRecord: isTranscriptLine,
  claims: (path) => /(?:agent-[\w-]+|[0-9a-f]{12})\.jsonl$/i.test(path),
  start: (reading, state) => new Transcript(reading, state),
};
