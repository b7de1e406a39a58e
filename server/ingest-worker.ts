// Keeps the store current on a thread of its own, so that ingest never holds up a page.
import { setTimeout } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { ADAPTERS } from "../adapters";
import { openStore } from "../db/store";
import { homeRoots } from "../ingest/find/sources";
import { ingest } from "../ingest/ingest";
import { type Scope, type UserConfig, withAdapters } from "../lib/model";
import { explainFailure } from "../lib/util/failure";
import type { LiveState } from "./dashboard";
import { Watcher } from "./watcher";

export interface WorkerSetup {
  db: string;
  scope: Scope;
  user: UserConfig;
}

export type WorkerNews = Omit<LiveState, "revision">;

/** Agents write many lines a second, and each ingest makes the server derive anew. */
const PAUSE_MILLISECONDS = 400;
/** A shorter ingest is over before its progress could be read. */
const QUIET_MILLISECONDS = 300;

const { db, scope, user } = workerData as WorkerSetup;
const config = withAdapters(ADAPTERS, user);
const store = openStore(db);
const tell = (news: WorkerNews) => parentPort?.postMessage(news);
let [isStale, isRunning] = [false, false];

async function ingestOnce(): Promise<void> {
  const showFrom = performance.now() + QUIET_MILLISECONDS;
  const onProgress = (progress: WorkerNews["progress"]) =>
    performance.now() > showFrom && tell({ progress, failure: null });
  try {
    const roots = await ingest({ store, scope, config, onProgress });
    tell({ progress: null, failure: null });
    for (const root of [...roots, ...(scope ?? homeRoots(config))]) watcher.add(root);
  } catch (error) {
    tell({ progress: null, failure: explainFailure(error).message });
  }
}

async function catchUp(): Promise<void> {
  isStale = true;
  if (isRunning) return;
  isRunning = true;
  while (isStale) {
    isStale = false;
    await ingestOnce();
    await setTimeout(PAUSE_MILLISECONDS);
  }
  isRunning = false;
}

const watcher = new Watcher(config, catchUp);
void catchUp();
