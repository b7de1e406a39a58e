import {
  agentEventKind,
  hookEntry,
  keepOnly,
  keepUsualFields,
  readAgentEvent,
  startAndStopHooks,
  usualAgentFields,
} from "../../../ingest/hooks/usual";
import { askedIn, textIn } from "../../../ingest/read/fields";
import type { HookEvent, HookObservation, HostHooks } from "../../../lib/model";
import { countOf, type LooseObject, labelOf, nameOf, objectOf } from "../../../lib/util";
import { isAgentTool } from "./calls";
import { sentIn, spawnedIn } from "./teams";

const HANDBACK = "SubagentHandback";
const TOOLS = ["Agent", "Task", HANDBACK, "SendMessage"];

/** A subagent hands its report back, and a teammate sends it to the lead. */
const isHandingOver = ({ tool_name: tool, tool_input: input }: LooseObject) =>
  tool === HANDBACK || (tool === "SendMessage" && sentIn(objectOf(input)).isToLead);

/** The payload's own agent, model and effort are the caller's. */
function readAnsweredCall({ payload, at, brief, report }: HookEvent): HookObservation {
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
    ...spawnedIn(result, nameOf(input.subagent_type)),
  };
}

/** Under `--agent` the session has a type, which its compactions then stop with. */
function readTypedSession(payload: LooseObject): HookObservation[] {
  const [session, type] = [nameOf(payload.session_id), nameOf(payload.agent_type)];
  const isSessions = session && type && !payload.agent_id;
  return isSessions ? [{ via: "hook", host: "claude", session, agent: session, isSession: true, type }] : [];
}

function findReport(payload: LooseObject): unknown {
  const result = objectOf(payload.tool_response);
  if (isHandingOver(payload)) return sentIn(objectOf(payload.tool_input)).text;
  if (payload.tool_name) return result.status === "completed" ? textIn(result.content) : undefined;
  return payload.last_assistant_message;
}

export const hooks: HostHooks = {
  recognises: () => true,
  tools: TOOLS,
  texts: (payload) => ({
    brief: objectOf(payload.tool_input).prompt ?? objectOf(payload.tool_response).prompt,
    report: findReport(payload),
  }),
  read(event) {
    const { payload } = event;
    const isHandback = payload.hook_event_name === "PostToolUse" && isHandingOver(payload);
    const kind = isHandback ? "handback" : agentEventKind(payload);
    if (kind) return readAgentEvent(event, { host: "claude", ...usualAgentFields(payload) }, kind);
    const isAnswer = isAgentTool(payload.tool_name) && nameOf(objectOf(payload.tool_response).agentId);
    return [...readTypedSession(payload), ...(isAnswer ? [readAnsweredCall(event)] : [])];
  },
  keep: (payload) => ({
    ...keepUsualFields(payload),
    ...keepOnly(payload, ["tool_name", "tool_use_id", "duration_ms"]),
    tool_input: keepOnly(payload.tool_input, ["subagent_type", "model", "effort", "description", "to", "recipient"]),
    tool_response: keepOnly(payload.tool_response, [
      ...["agentId", "agentType", "resolvedModel", "totalDurationMs"],
      ...["status", "agent_type", "name", "team_name"],
    ]),
  }),
  install: {
    file: "settings.json",
    block: (command) => ({
      hooks: {
        SessionStart: hookEntry(command, { async: true }),
        ...startAndStopHooks(command, { async: true }),
        // The client may exit right after a failure, and then ends the hooks that it is not waiting for.
        StopFailure: hookEntry(command),
        // Only a hook that the client waits for can change a call.
        PreToolUse: hookEntry(command, { matcher: "Agent|Task" }),
        PostToolUse: hookEntry(command, { matcher: TOOLS.join("|"), async: true }),
      },
    }),
  },
};
