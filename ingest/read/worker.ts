// A thread that reads batches beside the main one. See `jobs.ts`.
import { parentPort } from "node:worker_threads";
import { type Batch, readBatch } from "./source";

parentPort?.on("message", async (batch: Batch) => parentPort?.postMessage(await readBatch(batch)));
