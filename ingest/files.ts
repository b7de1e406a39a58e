import { readFileSync, statSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parsedOrUndefined } from "../lib/loose";
import { LARGEST_DOCUMENT, tooLarge } from "./limits";

export function readBytes(path: string): Buffer {
  if (statSync(path).size > LARGEST_DOCUMENT) throw new Error(tooLarge("file", LARGEST_DOCUMENT));
  return readFileSync(path);
}

/** UTF-8, or what its byte order mark says. */
export const readText = (path: string): string => legacyHookDecode(readBytes(path), "utf-8");

/** For a file beside a source that only adds to it. */
export function readOptionalJson(path: string | undefined): unknown {
  try {
    return path === undefined ? undefined : parsedOrUndefined(readText(path));
  } catch {
    return undefined;
  }
}

/** Records may come from Windows, whatever this machine is. */
export const pathParts = (path: string): string[] => path.split(/[\\/]/);
