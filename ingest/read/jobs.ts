import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { PACKAGE_ROOT } from "../../db/package-root";
import type { SourceReading } from "../../db/writes/save-readings";
import type { Config } from "../../lib/model";
import { sumBy } from "../../lib/util";
import { SMALL_FILE } from "./limits";
import { type Batch, type Job, type ReaderFinder, readBatch } from "./source";

/** Opening a file and storing its row costs about as much as reading this many bytes. */
const BYTES_PER_FILE = 60_000;
const BATCH_BYTES = 8_000_000;
/** Below this, a thread would not have started and warmed up before the work was done. */
const BYTES_PER_THREAD = 80_000_000;
const MOST_THREADS = 6;
/** A worker has its next batches at hand, since this thread is often too busy reading to pass it one. */
const BATCHES_IN_FLIGHT = 3;

const workOf = (job: Job) => job.size + BYTES_PER_FILE;

/** Large files first, so that the threads end together. Small ones keep their order, which suits the store's index. */
function* makeBatches(jobs: Job[]): Generator<Job[], undefined> {
  let left = sumBy(jobs, workOf);
  let [batch, bytes]: [Job[], number] = [[], 0];
  for (const job of jobs.toSorted((a, b) => Math.max(b.size, SMALL_FILE) - Math.max(a.size, SMALL_FILE))) {
    batch.push(job);
    bytes += workOf(job);
    if (bytes < Math.min(BATCH_BYTES, Math.max(left / 12, BATCH_BYTES / 8))) continue;
    yield batch;
    left -= bytes;
    [batch, bytes] = [[], 0];
  }
  if (batch.length) yield batch;
}

/**
 * A worker that reads one batch after another. A pool library would interleave the batches in flight, so that they end
 * together and the worker then stands idle.
 */
class ReadingThread {
  readonly #worker = new Worker(join(PACKAGE_ROOT, "dist/read-worker.cjs"));
  readonly #waiting: { resolve(readings: SourceReading[]): void; reject(error: unknown): void }[] = [];

  constructor() {
    this.#worker.on("message", (readings) => this.#waiting.shift()?.resolve(readings));
    this.#worker.on("error", (error) => {
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });
  }

  read(batch: Batch): Promise<SourceReading[]> {
    this.#worker.postMessage(batch);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** It holds nothing, so its end is not waited for. */
  stop(): void {
    void this.#worker.terminate();
  }
}

interface Hooks {
  readerNamed: ReaderFinder;
  /** Adds what the store holds of the source, just before it is read. */
  prepare(job: Job): Job;
  save(readings: SourceReading[]): void;
}

/** Reads on this thread and, where there is enough to read, on others beside it. Only this one writes. */
export async function readJobs(jobs: Job[], config: Config, { readerNamed, prepare, save }: Hooks): Promise<void> {
  const wanted = Math.floor(sumBy(jobs, workOf) / BYTES_PER_THREAD);
  const workers = Math.min(wanted, availableParallelism(), MOST_THREADS, jobs.length) - 1;
  const threads = Array.from({ length: workers }, () => new ReadingThread());
  const batches = makeBatches(jobs);
  const drain = async (read: (batch: Batch) => Promise<SourceReading[]>) => {
    for (let next = batches.next().value; next; next = batches.next().value) {
      save(await read({ jobs: next.map(prepare), words: config.words }));
      await setImmediate();
    }
  };
  try {
    const lanes = threads.flatMap((thread) => Array<ReadingThread>(BATCHES_IN_FLIGHT).fill(thread));
    await Promise.all([
      drain((batch) => setImmediate().then(() => readBatch(batch.jobs, config, readerNamed))),
      ...lanes.map((thread) => drain((batch) => thread.read(batch))),
    ]);
  } finally {
    batches.return(undefined);
    for (const thread of threads) thread.stop();
  }
}
