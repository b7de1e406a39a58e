// Every logger wraps a hook's payload in its own way.

import type { LooseObject } from "../../lib/util";
import { findFirst, isObject, timeOf } from "../../lib/util";

export interface Logged {
  payload: LooseObject;
  at: number | undefined;
}

const TIME_FIELDS = ["timestamp", "ts", "time", "logged_at", "loggedAt", "_timestamp", "@timestamp", "created_at"];
/** A tool's text may quote a payload. */
const QUOTING_FIELDS = new Set(["tool_input", "tool_response"]);

/** Every payload in a value, with the nearest time. An envelope may repeat the event's name, so the innermost counts. */
export function unwrapPayloads(value: unknown, outerTime?: number): Logged[] {
  if (Array.isArray(value)) return value.flatMap((member) => unwrapPayloads(member, outerTime));
  if (!isObject(value)) return [];
  const at = findFirst(TIME_FIELDS, (field) => timeOf(value[field])) ?? outerTime;
  const inner = Object.entries(value).flatMap(([field, member]) =>
    typeof member === "object" && !QUOTING_FIELDS.has(field) ? unwrapPayloads(member, at) : [],
  );
  return inner.length === 0 && typeof value.hook_event_name === "string" ? [{ payload: value, at }] : inner;
}

export const holdsPayload = (value: unknown): boolean => unwrapPayloads(value).length > 0;
