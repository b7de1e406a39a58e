import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";

/** Creates the file and its folders where they are missing. */
export function append(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, text);
}
