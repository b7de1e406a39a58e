import { closeSync, openSync, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { LogReader, Reading } from "../../lib/model";
import type { Collector, Damage } from "./collector";
import { type ReadAt, RecordFeed, readLines } from "./json/records";
import { SMALL_FILE } from "./limits";

/** Where a reader stopped in a file that may grow. */
export interface Progress extends Partial<Damage> {
  edition: number;
  size: number;
  position: number;
  line: number;
  /** Of the bytes at the start and just before `position`. If they differ, the file was replaced. */
  fingerprint: number | null;
  state: unknown;
}

const sample = Buffer.allocUnsafeSlow(1024);

/** The bytes before `end`. They are only valid until the next call. */
function sampleBefore(read: ReadAt, end: number): Buffer {
  const length = Math.min(sample.length, end);
  return sample.subarray(0, read(sample, 0, length, end - length));
}

const openingOf = (read: ReadAt, size: number) => sampleBefore(read, Math.min(sample.length, size));

function takeFingerprint(read: ReadAt, position: number): number {
  const opening = crc32(openingOf(read, position));
  return crc32(sampleBefore(read, position), opening);
}

const SAVED_AS_ARRAY =
  "The file is saved as a JSON array: save it with one record on each line, as `jq -c '.[]'` does.";

interface Task {
  reader: LogReader;
  reading: Reading & { output: Collector };
  edition: number;
  size: number;
  previous: Progress | undefined;
}

function readFrom(read: ReadAt, { reader, reading, edition, size, previous }: Task): Progress | null {
  const { output } = reading;
  const opening = openingOf(read, size);
  if (getBOMEncoding(opening)?.startsWith("utf-16")) throw new Error("The file is saved as UTF-16: save it as UTF-8.");
  const [openingBefore, isArray] = [crc32(opening), /^\s*\[\s*\{/.test(opening.toString())];
  const hasGrown =
    previous?.edition === edition &&
    size > previous.size &&
    takeFingerprint(read, previous.position) === previous.fingerprint;
  const from = hasGrown ? previous : undefined;
  if (!from) output.startAnew();
  output.damage = { skippedLines: from?.skippedLines ?? 0, problems: from?.problems ?? [] };
  const fold = reader.start(reading, from?.state);
  const feed = new RecordFeed(reader.isRecord, fold, output, from?.line ?? 1);
  const stop = readLines(read, from?.position ?? 0, feed);
  const position = stop.position + feed.unfinished(stop.unfinished);
  // Copied before the fold finishes, which may add what is wrong only for now.
  const damage = output.damage.problems.length ? structuredClone(output.damage) : undefined;
  const state = fold.finish();
  if (isArray && !from && !output.hasFacts) throw new Error(SAVED_AS_ARRAY);
  if (size < SMALL_FILE) return null;
  // A file that was rewritten meanwhile was read as a mix of two, so the next read must not go on from here.
  const fingerprint = crc32(openingOf(read, size)) === openingBefore ? takeFingerprint(read, position) : null;
  return { edition, size, position, line: feed.lineNumber, fingerprint, state, ...damage };
}

/** Reads a large file that grew from where it ended, and any other from its start. */
export async function readLog(task: Task): Promise<Progress | null> {
  const { path } = task.reading.found;
  if (path.endsWith(".zst")) {
    const bytes = (await import("./unpack")).unpack(path);
    const read: ReadAt = (buffer, offset, length, position) => bytes.copy(buffer, offset, position, position + length);
    return readFrom(read, { ...task, previous: undefined });
  }
  const file = openSync(path, "r");
  try {
    return readFrom((buffer, offset, length, position) => readSync(file, buffer, offset, length, position), task);
  } finally {
    closeSync(file);
  }
}
