// The recorder of 0.1.0 wrote labels and hashes as it found them, and a host's settings may still run that one.

import { closeSync, existsSync, openSync, readFileSync, readSync, writeFileSync, writeSync } from "node:fs";
import { keptText } from "../../lib/text/secrets";
import { isSystemError, parsedOrUndefined, textOf } from "../../lib/util";
import { statsOf } from "../read/files";

/** A text field, also on a line that was cut off inside it. */
const FIELD = /"(\w+)": ?"((?:[^"\\\n]|\\.)*)"?/g;
const CHUNK = 4 * 2 ** 20;

/** Each field keeps its length, with spaces after it. */
const masked = (lines: string) =>
  lines.replace(FIELD, (whole, field: string, written: string) => {
    const text = textOf(parsedOrUndefined(`"${written}"`)) ?? written;
    const kept = keptText(field, text);
    return kept === text ? whole : `"${field}":${JSON.stringify(kept)}`.padEnd(whole.length).slice(0, whole.length);
  });

/** Returns where the last whole line ends. One character stands for each byte. */
function maskFrom(file: number, start: number): number {
  const buffer = Buffer.allocUnsafe(CHUNK);
  for (let position = start; ; ) {
    const read = buffer.toString("latin1", 0, readSync(file, buffer, 0, CHUNK, position));
    const kept = masked(read);
    const whole = read.lastIndexOf("\n") + 1 || (read.length === CHUNK ? CHUNK : 0);
    const length = read.length === CHUNK ? whole : read.length;
    if (kept !== read) writeSync(file, kept.slice(0, length), position, "latin1");
    position += whole;
    if (read.length < CHUNK) return position;
  }
}

/** In place, so that a hook which appends meanwhile loses nothing. A file beside the log says how far it is done. */
export function maskRecorderLog(path: string): void {
  const [stats, mark] = [statsOf(path), `${path}.masked`];
  if (!stats?.isFile()) return;
  let file: number | undefined;
  try {
    const [inode, done = 0] = existsSync(mark) ? readFileSync(mark, "utf8").split(" ").map(Number) : [];
    const start = inode === stats.ino && done <= stats.size ? done : 0;
    if (start === stats.size) return;
    file = openSync(path, "r+");
    writeFileSync(mark, `${stats.ino} ${maskFrom(file, start)}`, { mode: 0o600 });
  } catch (error) {
    // A log that cannot be written now is tried again by the next command.
    if (!isSystemError(error)) throw error;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
