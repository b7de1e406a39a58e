// Ties edits to commits without keeping a line. Both sides keep their smallest hashes, so two samples of the same lines
// overlap, whichever was taken first.
import { hashOf } from "../util";

/** A shorter line may stand in two changes by chance. */
const SHORTEST_LINE = 20;
/** A longer one is data. */
const LONGEST_LINE = 1000;
const HASH_RANGE = 1e9;

export const SAMPLE_SIZES = { edit: 160, commit: 64, fix: 16 };

/** By the file's name alone, since an agent's path starts in a folder that git does not know. */
export function hashLines(path: string, lines: Iterable<string>): number[] {
  const file = hashOf(path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1)) % HASH_RANGE;
  const hashes: number[] = [];
  for (const line of lines) {
    const text = line.length < SHORTEST_LINE || line.length > LONGEST_LINE ? "" : line.trim();
    if (text.length >= SHORTEST_LINE) hashes.push(((hashOf(text) % HASH_RANGE) + file) % HASH_RANGE);
  }
  return hashes;
}

export function takeSample(hashes: readonly number[], size: number): number[] {
  const sample: number[] = [];
  for (const hash of new Uint32Array(hashes).sort()) {
    if (sample.length === size) break;
    if (hash !== sample[sample.length - 1]) sample.push(hash);
  }
  return sample;
}

/** The lines of a new text that the old one lacks. */
export function newLines(text: string, old = ""): string[] {
  if (!old) return text.split("\n");
  const kept = new Set(old.split("\n"));
  return text.split("\n").filter((line) => !kept.has(line));
}

/** The lines that a patch or a unified diff adds. */
export const patchedLines = (patch: string): string[] =>
  patch.split("\n").flatMap((line) => (line.startsWith("+") ? line.slice(1) : []));
