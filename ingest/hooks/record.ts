// What the recorder keeps of a payload: the fields that Seatwise reads, and no text but a one-line description.
import type { Vocabulary } from "../../lib/model/config";
import { type LooseObject, labelOf, listOf, nameOf, objectOf } from "../../lib/util/loose";
import { seenIn } from "./payloads";
import { textsIn } from "./texts";

const FIELDS = [
  ...["hook_event_name", "session_id", "cwd", "agent_id", "agent_type", "model", "effort", "stop_hook_active"],
  ...["tool_name", "tool_use_id", "duration_ms", "turn_id"],
  ...["timestamp", "subagentId", "subagentType", "stopHookActive"],
  ...["conversation_id", "parent_conversation_id", "subagent_id", "subagent_type", "subagent_model", "git_branch"],
  "agent_transcript_path",
];

function only(value: unknown, fields: string[]): LooseObject | undefined {
  const kept = fields.flatMap((field) => {
    const member = objectOf(value)[field];
    const plain = typeof member === "number" || typeof member === "boolean" ? member : nameOf(member);
    const short = field === "description" ? labelOf(member) : plain;
    return short === undefined ? [] : [[field, short]];
  });
  return kept.length ? Object.fromEntries(kept) : undefined;
}

/** Undefined for an event that says nothing of a launch. It reads back as the payload itself would. */
export function recordOf(payload: LooseObject, now: Date, vocabulary: Vocabulary): LooseObject | undefined {
  const root = nameOf(listOf(payload.workspace_roots)[0]);
  const record = {
    timestamp: now.toISOString(),
    effort: only(payload.effort, ["level"]),
    ...only(payload, [...FIELDS, "description"]),
    workspace_roots: root && [root],
    tool_input: only(payload.tool_input, ["subagent_type", "model", "effort", "description"]),
    tool_response: only(payload.tool_response, ["agentId", "agentType", "resolvedModel", "totalDurationMs"]),
    seatwise: textsIn(payload, vocabulary),
  };
  return seenIn({ payload: record, at: undefined }, vocabulary).length ? record : undefined;
}
