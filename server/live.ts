import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { PACKAGE_ROOT } from "../db/package-root";
import type { Session } from "../ingest/ingest";
import { withoutAdapters } from "../lib/model";
import { explainFailure } from "../lib/util/failure";
import type { CurrentTeam } from "./current-team";
import type { LiveState } from "./dashboard";
import type { WorkerNews, WorkerSetup } from "./ingest-worker";

/** Another process, such as a ruling in a terminal, changes the store without a word to this one. */
const POLL_MILLISECONDS = 250;

/** With no page open, the team is kept ready for this long after the last one, and then left until it is asked for. */
const READY_MILLISECONDS = 600_000;

/** Starts the ingest thread, and tells open pages of every change once it is derived. */
export class Live {
  readonly #team: CurrentTeam;
  readonly #listeners = new Set<ServerResponse>();
  #news: WorkerNews = { progress: null, failure: null };
  #sent = "";
  #askedAt = performance.now();

  constructor(session: Session, team: CurrentTeam) {
    this.#team = team;
    const workerData: WorkerSetup = {
      db: session.store.$client.name,
      scope: session.scope,
      user: withoutAdapters(session.config),
    };
    const hear = (news: WorkerNews) => {
      // Pages say that figures are partial only while there is progress.
      if (this.#news.progress && !news.progress) team.expire();
      this.#news = news;
      if (!news.progress) this.#announce();
    };
    new Worker(join(PACKAGE_ROOT, "dist/ingest-worker.cjs"), { workerData })
      .on("message", hear)
      .on("error", (error) => hear({ progress: null, failure: explainFailure(error).message }));
    setInterval(() => this.#announce(), POLL_MILLISECONDS);
  }

  state(): LiveState {
    this.#askedAt = performance.now();
    return this.#state();
  }

  listen(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
    response.write(this.#event());
    this.#listeners.add(response.on("close", () => this.#listeners.delete(response)));
  }

  #state(): LiveState {
    try {
      const { revision, trialSign } = this.#team.get();
      return { revision: `${revision}${trialSign}`, ...this.#news };
    } catch (error) {
      return { revision: "", progress: null, failure: explainFailure(error).message };
    }
  }

  #event(): string {
    return `data: ${JSON.stringify(this.#state())}\n\n`;
  }

  #announce(): void {
    const isIdle = !this.#listeners.size && performance.now() > this.#askedAt + READY_MILLISECONDS;
    // Deriving is also what stops a trial at an escape.
    if (isIdle && !this.#team.hasRunningTrial()) return;
    const event = this.#event();
    if (event !== this.#sent) for (const listener of this.#listeners) listener.write(event);
    this.#sent = event;
  }
}
