// Seatwise's own log. Beside the hosts' events it holds each assignment of a trial, as an event of its own.
import { appendFileSync, mkdirSync } from "node:fs";
import { ARMS, type Assignment, type HookObservation, settingOfArm, type Trial } from "../../lib/model";
import { isoOf, type LooseObject, nameOf, objectOf } from "../../lib/util";
import { dataFolder, recorderLogPath } from "../config/folders";
import { askedIn } from "../read/fields";
import { wordIn } from "./texts";

const ASSIGNED = "SeatwiseAssigned";

export function appendToOwnLog(record: object): void {
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  // One write to a file in append mode, so that hooks which run at once cannot interleave.
  appendFileSync(recorderLogPath(), `${JSON.stringify(record)}\n`, { mode: 0o600 });
}

/** With no call, the launch is the session itself. */
export function recordAssignment(
  trial: Trial,
  assignment: Assignment,
  { session, callId, cwd }: { session: string; callId?: string; cwd: string },
  at: number,
): void {
  appendToOwnLog({
    timestamp: isoOf(at),
    hook_event_name: ASSIGNED,
    session_id: session,
    tool_use_id: callId,
    cwd,
    host: trial.host,
    trial: assignment,
    setting: settingOfArm(trial, assignment.arm),
  });
}

/** Undefined for any other event. */
export function readAssignment(payload: LooseObject, at: number | undefined): HookObservation[] | undefined {
  if (payload.hook_event_name !== ASSIGNED) return undefined;
  const given = objectOf(payload.trial);
  const [host, id, unit] = [payload.host, given.id, given.unit].map(wordIn);
  const [session, callId, cwd] = [payload.session_id, payload.tool_use_id, payload.cwd].map(nameOf);
  const arm = ARMS.find((known) => known === given.arm);
  if (!id || !arm || !unit || !session) return [];
  const launch = callId ? { callId } : { agent: session, isSession: true };
  const asked = askedIn(objectOf(payload.setting));
  return [{ via: "hook", host, session, ...launch, cwd, at, asked, trial: { id, arm, unit } }];
}
