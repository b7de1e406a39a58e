import { basename, dirname } from "node:path";
import type { Reading } from "../../lib/model";
import { findFirst, hashOf, isObject, type LooseObject, nameOf, shortHashOf, timeOf } from "../../lib/util";
import { findHooks, readPayload } from "./payloads";

// Every logger wraps a hook's payload in its own way.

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

export interface LogState {
  /** The place of the next event. */
  order: number;
  /** How often each event has occurred: two starts of one agent can be equal in every field. */
  occurrences: [string, number][];
}

const DATE = /\d{4}[-/\\]?\d\d[-/\\]?\d\d/g;
const ID_OR_ROTATION = /[0-9a-f-]{32,}|[\d:.T_-]{6,}|\.\d+$/g;

/** A logger may spread its events over files that differ only in a date, an id or a number. */
function identifyLogger(path: string, isOnePayload: boolean): number {
  const name = basename(path).replace(ID_OR_ROTATION, "");
  return hashOf(`${dirname(path).replace(DATE, "")} ${isOnePayload ? name.replace(/\d/g, "") : name}`);
}

/** Puts the sightings of one file. Their keys do not depend on their place, since old entries rotate out. */
export class HookLog {
  readonly #reading: Reading;
  readonly #logger: number;
  readonly #occurrences: Map<string, number>;
  #order: number;

  constructor(reading: Reading, state: LogState | undefined, isOnePayload = false) {
    const { path } = reading.found;
    this.#reading = reading;
    this.#logger = identifyLogger(path, isOnePayload);
    this.#occurrences = new Map(state?.occurrences);
    // Where each payload has a file, the number or time in its name is its place.
    this.#order = state?.order ?? (isOnePayload ? Number(basename(path).replace(/\D/g, "").slice(0, 15)) : 0);
  }

  add(logged: Logged): void {
    const { output, hosts } = this.#reading;
    for (const { hook, ...seen } of readPayload(logged, this.#reading)) {
      const { via, session, agent, callId, at } = seen;
      const identity = shortHashOf([via, hook?.event, hook?.turn, session, agent, callId, at].join(" "));
      if (!hook) {
        output.fact(identity, { kind: "sighting", ...seen });
        continue;
      }
      const mayBeEcho = at && findHooks(logged.payload, hosts)?.logsTwice;
      const occurrence = mayBeEcho ? 0 : (this.#occurrences.get(identity) ?? 0);
      this.#occurrences.set(identity, occurrence + 1);
      // A plugin's recorder and one from the settings write each event to the same log.
      const recorder = nameOf(logged.payload.recorder);
      const logger = recorder ? hashOf(`${this.#logger} ${recorder}`) : this.#logger;
      const placed = { ...hook, logger, order: this.#order++ };
      output.fact(`${identity} ${occurrence}`, { kind: "sighting", ...seen, hook: placed });
    }
  }

  state(): LogState {
    return { order: this.#order, occurrences: [...this.#occurrences] };
  }
}
