// The hooks that most hosts have taken over from one another: their events, their fields and their settings.

import type { HookEvent, HookObservation } from "../../lib/model";
import { type LooseObject, labelOf, nameOf, objectOf } from "../../lib/util";
import { askedIn } from "../read/fields";

type EventKind = NonNullable<HookObservation["hook"]>["event"];

const KINDS = new Map<unknown, EventKind>([
  ["SubagentStart", "start"],
  ["subagentStart", "start"],
  ["SubagentStop", "stop"],
  ["subagentStop", "stop"],
  ["StopFailure", "failure"],
]);

export const agentEventKind = (payload: LooseObject): EventKind | undefined => KINDS.get(payload.hook_event_name);

export function usualAgentFields(payload: LooseObject): Partial<HookObservation> {
  const effort = typeof payload.effort === "string" ? payload.effort : objectOf(payload.effort).level;
  return {
    session: nameOf(payload.session_id),
    agent: nameOf(payload.agent_id),
    type: nameOf(payload.agent_type),
    cwd: nameOf(payload.cwd),
    ran: askedIn({ model: payload.model, effort }),
  };
}

/** An agent's start or end. Nothing for any other event, or one that could not be joined to an agent. */
export function readAgentEvent(
  { payload, at, report }: HookEvent,
  agent: Partial<HookObservation>,
  event = agentEventKind(payload),
): HookObservation[] {
  if (!event || (!agent.agent && !agent.callId && !agent.brief)) return [];
  const repeat = (payload.stop_hook_active ?? payload.stopHookActive) === true || undefined;
  return [{ ...agent, via: "hook", at, hook: { event, turn: nameOf(payload.turn_id), repeat, report } }];
}

/** Those fields that are numbers, flags or short names. Of a description, one line. */
export function keepOnly(value: unknown, fields: string[]): LooseObject | undefined {
  const kept = fields.flatMap((field) => {
    const member = objectOf(value)[field];
    const plain = typeof member === "number" || typeof member === "boolean" ? member : nameOf(member);
    const short = field === "description" ? labelOf(member) : plain;
    return short === undefined ? [] : [[field, short]];
  });
  return kept.length ? Object.fromEntries(kept) : undefined;
}

export const keepUsualFields = (payload: LooseObject): LooseObject => ({
  effort: keepOnly(payload.effort, ["level"]),
  ...keepOnly(payload, [
    "session_id",
    "cwd",
    "agent_id",
    "agent_type",
    "model",
    "effort",
    "stop_hook_active",
    "turn_id",
  ]),
});

/** With `async`, the host goes on without waiting for the command. */
type HookOptions = { matcher?: string; async?: true };

export const hookEntry = (command: string, { matcher, async }: HookOptions = {}) => [
  { matcher, hooks: [{ type: "command", command, async }] },
];

export const startAndStopHooks = (command: string, options?: HookOptions) => ({
  SubagentStart: hookEntry(command, options),
  SubagentStop: hookEntry(command, options),
});
