import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { PACKAGE_ROOT } from "../../db/package-root";
import type { LiveState } from "../../db/queries/dashboard";
import { statusOf } from "../../db/store";
import { failureOf } from "../failure";
import type { Session } from "../session";
import type { WorkerNews, WorkerSetup } from "./ingest-worker";

/** Another process, such as a ruling in a terminal, changes the store without a word to this one. */
const POLL_MILLISECONDS = 500;

/** Starts the ingest thread, and tells open pages of every change. */
export class Live {
  readonly #session: Session;
  readonly #onCurrent: () => void;
  readonly #listeners = new Set<ServerResponse>();
  #news: WorkerNews = { progress: null, failure: null };
  #sent = "";

  /** `onCurrent` is called before pages hear of a change that is complete. */
  constructor(session: Session, onCurrent: () => void) {
    this.#session = session;
    this.#onCurrent = onCurrent;
    const workerData: WorkerSetup = { db: session.store.$client.name, scope: session.scope, config: session.config };
    const hear = (news: WorkerNews) => {
      this.#news = news;
      if (!news.progress) this.#announce();
    };
    new Worker(join(PACKAGE_ROOT, "dist/ingest-worker.cjs"), { workerData })
      .on("message", hear)
      .on("error", (error) => hear({ progress: null, failure: failureOf(error).message }));
    setInterval(() => this.#announce(), POLL_MILLISECONDS);
  }

  state(): LiveState {
    return { revision: String(statusOf(this.#session.store).revision), ...this.#news };
  }

  listen(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
    response.write(this.#event());
    this.#listeners.add(response.on("close", () => this.#listeners.delete(response)));
  }

  #event(): string {
    return `data: ${JSON.stringify(this.state())}\n\n`;
  }

  #announce(): void {
    const event = this.#event();
    if (event === this.#sent) return;
    this.#sent = event;
    if (!this.#news.progress && this.#listeners.size) this.#onCurrent();
    for (const listener of this.#listeners) listener.write(event);
  }
}
