// What one payload says of a launch, host by host.

import { isAgentTool } from "../../adapters/hosts/claude/calls";
import type { Vocabulary } from "../../lib/model/config";
import type { Sighting } from "../../lib/model/facts";
import { splitEffort } from "../../lib/model/settings/normalise";
import { countOf, type LooseObject, labelOf, listOf, nameOf, objectOf } from "../../lib/util/loose";
import { askedIn } from "../read/fields";
import { pathParts } from "../read/files";
import type { Logged } from "./envelopes";
import { type Texts, textsIn } from "./texts";

type Hook = NonNullable<Sighting["hook"]>;
/** A sighting that does not know its place in a log yet. */
export type Seen = Omit<Sighting, "kind" | "hook"> & { hook?: Omit<Hook, "logger" | "order"> };

const EVENTS = new Map<unknown, Hook["event"]>([
  ["SubagentStart", "start"],
  ["subagentStart", "start"],
  ["SubagentStop", "stop"],
  ["subagentStop", "stop"],
  ["StopFailure", "failure"],
]);

export const isOtherTool = (name: unknown): boolean =>
  typeof name === "string" && !isAgentTool(name) && name !== "SubagentHandback";

function eventOf(payload: LooseObject): Hook["event"] | undefined {
  const isHandback = payload.hook_event_name === "PostToolUse" && payload.tool_name === "SubagentHandback";
  return isHandback ? "handback" : EVENTS.get(payload.hook_event_name);
}

/** Codex writes Claude Code's fields, and a turn. */
function claudeOrCodexAgent(payload: LooseObject): Partial<Seen> {
  const effort = typeof payload.effort === "string" ? payload.effort : objectOf(payload.effort).level;
  return {
    host: payload.turn_id ? "codex" : "claude",
    session: nameOf(payload.session_id),
    agent: nameOf(payload.agent_id),
    type: nameOf(payload.agent_type),
    cwd: nameOf(payload.cwd),
    ran: askedIn({ model: payload.model, effort }),
  };
}

function grokAgent(payload: LooseObject): Partial<Seen> {
  return {
    host: "grok",
    // A stop names the child as its session.
    session: payload.session_id === payload.subagentId ? undefined : nameOf(payload.session_id),
    agent: nameOf(payload.subagentId),
    type: nameOf(payload.subagentType),
    cwd: nameOf(payload.cwd),
    description: labelOf(payload.description),
  };
}

/** Only a stop may name the transcript. `lib/launches/cursor-agents.ts` finds the agent of the rest by their brief. */
function cursorAgent(payload: LooseObject, { brief }: Texts): Partial<Seen> {
  const [model, transcript] = [nameOf(payload.subagent_model), nameOf(payload.agent_transcript_path)];
  return {
    host: "cursor",
    session: nameOf(payload.parent_conversation_id ?? payload.conversation_id),
    agent: transcript && pathParts(transcript).at(-1)?.split(".")[0],
    callId: nameOf(payload.subagent_id),
    type: nameOf(payload.subagent_type),
    cwd: nameOf(listOf(payload.workspace_roots)[0]),
    branch: nameOf(payload.git_branch),
    description: labelOf(payload.description),
    ran: model ? splitEffort(model) : undefined,
    brief,
  };
}

function agentEvent({ payload, at }: Logged, event: Hook["event"], texts: Texts): Seen[] {
  const read = payload.conversation_id ? cursorAgent : payload.subagentId ? grokAgent : claudeOrCodexAgent;
  const seen = read(payload, texts);
  if (!seen.agent && !seen.callId && !seen.brief) return [];
  const repeat = (payload.stop_hook_active ?? payload.stopHookActive) === true || undefined;
  return [{ ...seen, via: "hook", at, hook: { event, turn: nameOf(payload.turn_id), repeat, report: texts.report } }];
}

/** The payload's own agent, model and effort are the caller's. */
function answeredCall({ payload, at }: Logged, { brief, report }: Texts): Seen {
  const [input, result] = [objectOf(payload.tool_input), objectOf(payload.tool_response)];
  return {
    via: "call",
    host: "claude",
    session: nameOf(payload.session_id),
    agent: nameOf(result.agentId),
    parent: nameOf(payload.agent_id),
    callId: nameOf(payload.tool_use_id),
    type: nameOf(input.subagent_type ?? result.agentType),
    cwd: nameOf(payload.cwd),
    description: labelOf(input.description),
    asked: askedIn(input),
    ran: askedIn({ model: result.resolvedModel }),
    brief,
    at: at && Math.max(0, at - (countOf(payload.duration_ms ?? result.totalDurationMs) ?? 0)),
    end: at,
    runs: report && [{ report }],
  };
}

/** Under `--agent` the session has a type, which its compactions then stop with. */
function typedSession(payload: LooseObject): Seen[] {
  const [session, type] = [nameOf(payload.session_id), nameOf(payload.agent_type)];
  const isSessions = session && type && !payload.agent_id;
  return isSessions ? [{ via: "hook", host: "claude", session, agent: session, isSession: true, type }] : [];
}

export function seenIn(logged: Logged, vocabulary: Vocabulary): Seen[] {
  const { payload } = logged;
  if (isOtherTool(payload.tool_name)) return [];
  const event = eventOf(payload);
  if (event) return agentEvent(logged, event, textsIn(payload, vocabulary));
  const isAnswer = isAgentTool(payload.tool_name) && nameOf(objectOf(payload.tool_response).agentId);
  return [...typedSession(payload), ...(isAnswer ? [answeredCall(logged, textsIn(payload, vocabulary))] : [])];
}
