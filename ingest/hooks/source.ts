import { closeSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import type { Records } from "../../lib/model/reader";
import { hookDocumentReader, hookLinesReader } from "./readers";

/** A folder of logs often holds the hooks' scripts too. */
const LOG_NAME = /\.(?:jsonl?|ndjson|log|txt|out)\b|^[^.]+$/i;
/** An array, an indented object or UTF-16, with one character for each byte. */
const DOCUMENT_OPENING = /^(?:\xef\xbb\xbf)?\s*(?:\[\s*[{\]]|\{ *\r?\n)|^\xff\xfe|^\xfe\xff/;

function openingOf(path: string): string {
  const buffer = Buffer.allocUnsafe(64);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return buffer.toString("latin1", 0, readSync(file, buffer));
  } catch {
    // The reader meets the same fault, and reports it.
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

const readerOf = (path: string) =>
  /\.json$/i.test(path) || DOCUMENT_OPENING.test(openingOf(path)) ? hookDocumentReader : hookLinesReader;

export const hookLogs: Records = {
  readers: [hookLinesReader, hookDocumentReader],

  find(root, listFiles) {
    const files = listFiles(root);
    return files
      .filter((path) => files.length === 1 || LOG_NAME.test(basename(path)))
      .map((path) => ({ reader: readerOf(path).name, path }));
  },
};
