import { loadTeam, withNewDecisions } from "../db/queries/team";
import { readStatus } from "../db/store";
import { addDecisions } from "../db/writes/add-decisions";
import type { Session } from "../ingest/ingest";
import { signTrialFile } from "../ingest/trials/file";
import { startTrial, stopTrial, withTrials } from "../ingest/trials/trials";
import type { Decision, Team, Trial } from "../lib/model";
import type { TrialRequest } from "../lib/reports/trials/plan";
import { HOUR, UserError } from "../lib/util";

/** Deriving holds up pages, so however fast records arrive it gets at most one part in this many of the time. */
const REST_FACTOR = 4;

/** The team that pages see: derived once for each revision of the store, or less often where that is slow. */
export class CurrentTeam {
  readonly #session: Session;
  #loaded: { team: Team; revision: number; restsUntil: number; trialSign: string } | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** `trialSign` changes with the trial file, as `revision` does with the store. */
  get(): { team: Team; revision: number; trialSign: string } {
    const { store, scope, config, trialFile } = this.#session;
    const trialSign = signTrialFile(trialFile);
    if (trialSign !== this.#loaded?.trialSign) this.expire();
    const [{ revision }, began] = [readStatus(store), performance.now()];
    // Time alone can put a clone out of touch.
    if (began - (this.#loaded?.restsUntil ?? began) > HOUR) this.expire();
    if (this.#loaded && (this.#loaded.revision === revision || began < this.#loaded.restsUntil)) return this.#loaded;
    this.expire();
    const team = withTrials(loadTeam(store, scope, config), trialFile);
    this.#loaded = { team, revision, trialSign, restsUntil: began + (performance.now() - began) * REST_FACTOR };
    return this.#loaded;
  }

  decide(decision: Decision): void {
    const [{ store, trialFile }, before] = [this.#session, this.#loaded];
    addDecisions(store, [decision]);
    const { revision } = readStatus(store);
    const isOnlyChange = before?.revision === revision - 1;
    this.#loaded = isOnlyChange
      ? { ...before, team: withTrials(withNewDecisions(store, before.team), trialFile), revision }
      : undefined;
  }

  hasRunningTrial(): boolean {
    return this.#loaded?.team.trials.some(({ stopped }) => !stopped) ?? false;
  }

  startTrial(request: TrialRequest): { trial: Trial; notes: string[] } {
    return startTrial(this.#trialFile(), this.get().team, request, Date.now());
  }

  stopTrial(id: string): Trial {
    return stopTrial(this.#trialFile(), id, Date.now());
  }

  #trialFile(): string {
    if (!this.#session.trialFile) throw new UserError("This dashboard runs no trials.");
    return this.#session.trialFile;
  }

  /** The next page must show what is in the store now. It also lets the old team go before a new one is made. */
  expire(): void {
    this.#loaded = undefined;
  }
}
