import { closeSync, openSync, readFileSync, readSync, type Stats, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { type LooseObject, objectOf } from "../../lib/util";
import { locateFault, parseValues } from "./json/values";
import { LARGEST_DOCUMENT, tooLarge } from "./limits";

export function readBytes(path: string): Buffer {
  if (statSync(path).size > LARGEST_DOCUMENT) throw new Error(tooLarge("file", LARGEST_DOCUMENT));
  return readFileSync(path);
}

/** UTF-8, or what its byte order mark says. */
export const readText = (path: string): string => legacyHookDecode(readBytes(path), "utf-8");

/** Empty where it cannot be read. Its reader meets the same fault, and reports it. */
export function readOpening(path: string, bytes: number): Buffer {
  const buffer = Buffer.allocUnsafe(bytes);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    return buffer.subarray(0, readSync(file, buffer));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A fault at a known line of a file that is read whole. */
export class LineError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

export function readJson(path: string): unknown {
  const text = readText(path);
  const { values, damage } = parseValues(text, () => false);
  if (!damage[0]) return values[0]?.value;
  throw new LineError(text.slice(0, locateFault(text) ?? damage[0].at).split("\n").length, damage[0].reason);
}

/** The entries under a key that the file must have. Without it, the file would pass for an empty one. */
export function entriesOf(file: unknown, key: string): LooseObject[] {
  const entries = objectOf(file)[key];
  if (!Array.isArray(entries)) throw new Error(`The file holds no list named "${key}".`);
  return entries.map(objectOf);
}

/** For a file beside a source that only adds to it. */
export function readOptionalJson(path: string | undefined): unknown {
  try {
    return path === undefined ? undefined : readJson(path);
  } catch {
    return undefined;
  }
}

/** Records may come from Windows, whatever this machine is. */
export const pathParts = (path: string): string[] => path.split(/[\\/]/);

/** Undefined for a path that is gone or cannot be looked at. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
