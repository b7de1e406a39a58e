// The one interface between ingest and each kind of source.

import type { LooseObject } from "../util";
import type { Fact } from "./facts";
import type { Host } from "./host";
import type { Response } from "./usage/response";
import type { Vocabulary } from "./vocabulary";

/** A file to read, as `find` gives it. It is passed to worker threads, so it is plain data. */
export interface Found {
  reader: string;
  /** The source's identity. A folder, where the reader reads all of `companions` as one. */
  path: string;
  /** Other files that the reader opens. A change in any of them has the source read again. */
  companions?: string[];
  /** Like `companions`, for a file that is written once: only its arrival is noticed, which costs no `stat`. */
  sidecar?: string;
  /** The root folder of the workspace that it belongs to. */
  projectFolder?: string;
}

/** Where a reader puts what it finds. */
export interface Output {
  /**
   * The key is natural and unique within the source. The fact replaces a stored one with that key, unless that one has
   * a later `asOf` (by default the fact's `end`, else its `at`). Facts that are not put again stay.
   */
  fact(key: string, fact: Fact, asOf?: number): void;
  /** Merges with an earlier sighting of the same key. Returns whether it is new to this source. */
  response(response: Response): boolean;
  dropResponse(key: number): void;
  /** Has the source read again next time, although it has not changed. */
  retry(): void;
  /** `lostData` counts the line as skipped. */
  problem(line: number | null, reason: string, lostData?: boolean): void;
}

export interface Reading {
  found: Found;
  output: Output;
  vocabulary: Vocabulary;
  hosts: readonly Host[];
  modifiedAt: number;
}

/** Where a record came from. On a line that holds several, `text` is that record's own. */
export interface Line {
  number: number;
  text: string;
}

/** Folds a log's records into facts. It must give the same facts wherever the file is cut between two ingests. */
export interface Fold<State> {
  /**
   * Sees each line before it is parsed, with one character for each byte. Returns true if it has taken all that `add`
   * would, and the line is then skipped. For a line that it does not recognise, or that may be torn or glued to
   * another, it changes nothing and returns false.
   */
  skim?(line: string): boolean;
  add(record: LooseObject, line: Line): void;
  /** Puts the facts, and returns what the next ingest goes on from: JSON, with no prompt or output text in it. */
  finish(): State;
}

interface Versioned {
  name: string;
  /** Raise it when the reader learns something: the files that still exist are then read again. */
  version: number;
  /** Its records have no dates and may name any commit, so all of git's history matters. */
  needsWholeHistory?: boolean;
}

/** Reads a file of JSON lines that grows. A `.zst` file is unpacked first. */
export interface LogReader<State = unknown> extends Versioned {
  /** Tells a record from an object nested in one, among the remains of a damaged line. */
  isRecord(value: unknown): boolean;
  /** Whether damage counts in this file although it gave no fact. Folders hold other logs too. */
  claims?(path: string): boolean;
  start(reading: Reading, state: State | undefined): Fold<State>;
}

/** Reads a file whole, whenever it has changed. What it throws becomes a problem of that file. */
export interface DocumentReader extends Versioned {
  read(reading: Reading): void | Promise<void>;
}

export type Reader = LogReader | DocumentReader;

/** The files of one host or framework, and their readers. */
export interface Records {
  readers: Reader[];
  /** `listFiles` gives the real path of every file under a folder, or the file itself, in a stable order. */
  find(root: string, listFiles: (folder: string) => string[], wasRead: (found: Found) => boolean): Found[];
}
