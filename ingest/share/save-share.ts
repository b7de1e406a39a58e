import {
  closeSync,
  existsSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { FORMAT } from "../../lib/share/format";
import { codeOf, UserError } from "../../lib/util";
import { LARGEST_DOCUMENT, tooLarge } from "../read/limits";

function mayReplace(path: string): boolean {
  const stats = statSync(path);
  if (!stats.isFile()) return false;
  const [start, file] = [Buffer.alloc(64), openSync(path, "r")];
  readSync(file, start);
  closeSync(file);
  return stats.size === 0 || start.includes(FORMAT);
}

/** An earlier backup is replaced only by a whole new one, and no other file ever is. */
export function saveShare(given: string, text: string): void {
  if (Buffer.byteLength(text) > LARGEST_DOCUMENT) {
    throw new UserError(
      `${tooLarge("share file", LARGEST_DOCUMENT)} Write it in parts, with --project, --since or --until.`,
    );
  }
  const exists = existsSync(given);
  if (exists && !mayReplace(given))
    throw new UserError(`${given} is not a share file, so it was left as it is: choose another name.`);
  const path = exists ? realpathSync(given) : given;
  const draft = `${path}.${process.pid}.draft`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new UserError(`${given} could not be written (${codeOf(error)}).`, 1);
  }
}
