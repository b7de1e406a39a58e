// A thread that reads batches beside the main one. See `ingest/read/jobs.ts`.
import { parentPort } from "node:worker_threads";
import { ADAPTERS } from "../adapters";
import type { Batch } from "../ingest/read/source";
import { readBatch } from "../ingest/read/source";

parentPort?.on("message", async (batch: Batch) => parentPort?.postMessage(await readBatch(batch, ADAPTERS)));
