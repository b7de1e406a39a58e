import { basename, dirname } from "node:path";
import type { Reading } from "../../lib/model";
import { hashOf, shortHashOf } from "../../lib/util";
import type { Logged } from "./envelopes";
import { findHooks, readPayload } from "./payloads";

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
      const placed = { ...hook, logger: this.#logger, order: this.#order++ };
      output.fact(`${identity} ${occurrence}`, { kind: "sighting", ...seen, hook: placed });
    }
  }

  state(): LogState {
    return { order: this.#order, occurrences: [...this.#occurrences] };
  }
}
