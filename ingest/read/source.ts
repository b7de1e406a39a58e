import type { StoredReading } from "../../db/queries/sources";
import type { SourceReading } from "../../db/writes/save-readings";
import type { Config, Found, OwnWords, Reader, SourceKind } from "../../lib/model";
import { withoutSecrets } from "../../lib/text/secrets";
import { codeOf, isSystemError, messageOf } from "../../lib/util";
import { Collector } from "./collector";
import { LineError } from "./files";
import { type Progress, readLog } from "./log";

/** A source that has changed. */
export interface Job {
  kind: SourceKind;
  found: Found;
  /** A hash of all but the file that decides what a read gives: the reader's version and the vocabulary. */
  edition: number;
  size: number;
  modifiedAt: number;
  signature: number;
  previousSignature: number | null;
  stored?: StoredReading;
}

/** What a thread is sent. */
export interface Batch {
  jobs: Job[];
  words: OwnWords;
}

/** Never throws: no file may stop the others from being read. */
async function readSource(job: Job, reader: Reader, { vocabulary, hosts }: Config): Promise<SourceReading> {
  const { kind, found, edition, size, modifiedAt, signature, previousSignature, stored } = job;
  const source = {
    kind,
    reader: found.reader,
    path: found.path,
    projectFolder: found.projectFolder ?? null,
    signature,
    previousSignature,
  };

  try {
    const output = new Collector(stored);
    const reading = { found, output, vocabulary, hosts, modifiedAt };
    if ("read" in reader) {
      output.startAnew();
      await reader.read(reading);
      return { ...source, ...output.damage, ...output.collected(), progress: null };
    }
    const previous = stored?.progress ? (JSON.parse(stored.progress) as Progress) : undefined;
    const reached = await readLog({ reader, reading, edition, size, previous });
    const isOurs = output.hasFacts || (reader.claims?.(found.path) ?? true);
    return {
      ...source,
      signature: output.wantsRetry ? null : signature,
      ...(isOurs ? output.damage : { skippedLines: 0, problems: [] }),
      ...output.collected(),
      // A masked state would not fit the lines to come, so a file whose state holds a secret is read whole each time.
      progress: reached && withoutSecrets(reached) === reached ? JSON.stringify(reached) : null,
    };
  } catch (error) {
    const isPassing = isSystemError(error);
    const reason = isPassing ? `The file could not be read (${codeOf(error)}).` : messageOf(error);
    return {
      ...source,
      signature: isPassing ? null : signature,
      skippedLines: error instanceof LineError ? 1 : 0,
      problems: [{ line: error instanceof LineError ? error.line : null, reason }],
      ...new Collector().collected(),
      progress: stored?.progress ?? null,
    };
  }
}

export type ReaderFinder = (name: string) => Reader;

export async function readBatch(jobs: Job[], config: Config, readerNamed: ReaderFinder): Promise<SourceReading[]> {
  const readings: SourceReading[] = [];
  for (const job of jobs) readings.push(await readSource(job, readerNamed(job.found.reader), config));
  return readings;
}
