// Hands each payload to its host, and says what the recorder keeps of one.

import type { HookObservation, Host, HostHooks, Reading } from "../../lib/model";
import { withoutSecrets } from "../../lib/text/secrets";
import type { LooseObject } from "../../lib/util";
import type { Logged } from "./log";
import { readAssignment } from "./own-log";
import { readTexts } from "./texts";
import { keepOnly } from "./usual";

type Context = Pick<Reading, "hosts" | "vocabulary">;

export const findSender = (payload: LooseObject, hosts: readonly Host[]): Host | undefined =>
  hosts.findLast(({ hooks }) => hooks?.recognises(payload));

export const findHooks = (payload: LooseObject, hosts: readonly Host[]): HostHooks | undefined =>
  findSender(payload, hosts)?.hooks;

export const isOtherTool = (name: unknown, hosts: readonly Host[]): boolean =>
  typeof name === "string" && !hosts.some(({ hooks }) => hooks?.tools?.includes(name));

export function readPayload({ payload, at }: Logged, { hosts, vocabulary }: Context): HookObservation[] {
  const hooks = isOtherTool(payload.tool_name, hosts) ? undefined : findHooks(payload, hosts);
  return readAssignment(payload, at) ?? hooks?.read({ payload, at, ...readTexts(payload, hooks, vocabulary) }) ?? [];
}

/**
 * The fields that Seatwise reads, and no text but a one-line description. It reads back as the payload itself would.
 * Undefined for an event that says nothing of a launch.
 */
export function recordPayload(payload: LooseObject, now: Date, context: Context): LooseObject | undefined {
  const hooks = findHooks(payload, context.hosts);
  if (!hooks) return undefined;
  const record = {
    timestamp: now.toISOString(),
    ...keepOnly(payload, ["hook_event_name", "timestamp"]),
    ...hooks.keep(payload),
    seatwise: readTexts(payload, hooks, context.vocabulary),
  };
  return readPayload({ payload: record, at: undefined }, context).length ? withoutSecrets(record) : undefined;
}
