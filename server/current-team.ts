import { loadTeam, withNewDecisions } from "../db/queries/team";
import { readStatus } from "../db/store";
import { addDecisions } from "../db/writes/add-decisions";
import type { Session } from "../ingest/ingest";
import type { Decision, Team } from "../lib/model";
import { HOUR } from "../lib/util";

/** Deriving holds up pages, so however fast records arrive it gets at most one part in this many of the time. */
const REST_FACTOR = 4;

/** The team that pages see: derived once for each revision of the store, or less often where that is slow. */
export class CurrentTeam {
  readonly #session: Session;
  #loaded: { team: Team; revision: number; restsUntil: number } | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  get(): { team: Team; revision: number } {
    const { store, scope, config } = this.#session;
    const [{ revision }, began] = [readStatus(store), performance.now()];
    // Time alone can put a clone out of touch.
    if (began - (this.#loaded?.restsUntil ?? began) > HOUR) this.expire();
    if (this.#loaded && (this.#loaded.revision === revision || began < this.#loaded.restsUntil)) return this.#loaded;
    this.expire();
    const team = loadTeam(store, scope, config);
    this.#loaded = { team, revision, restsUntil: began + (performance.now() - began) * REST_FACTOR };
    return this.#loaded;
  }

  decide(decision: Decision): void {
    const [{ store }, before] = [this.#session, this.#loaded];
    addDecisions(store, [decision]);
    const { revision } = readStatus(store);
    const isOnlyChange = before?.revision === revision - 1;
    this.#loaded = isOnlyChange ? { ...before, team: withNewDecisions(store, before.team), revision } : undefined;
  }

  /** The next page must show what is in the store now. It also lets the old team go before a new one is made. */
  expire(): void {
    this.#loaded = undefined;
  }
}
