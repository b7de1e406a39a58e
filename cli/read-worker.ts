// A thread that reads batches beside the main one. See `ingest/read/jobs.ts`.
import { parentPort } from "node:worker_threads";
import { ADAPTERS } from "../adapters";
import { readerFinder } from "../ingest/find/sources";
import { type Batch, readBatch } from "../ingest/read/source";
import { NO_USER_CONFIG, withAdapters } from "../lib/model";

const readerNamed = readerFinder(ADAPTERS);

parentPort?.on("message", async ({ jobs, words }: Batch) => {
  const config = withAdapters(ADAPTERS, { ...NO_USER_CONFIG, words });
  parentPort?.postMessage(await readBatch(jobs, config, readerNamed));
});
