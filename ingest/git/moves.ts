// Which of the lines that a commit adds are lines that it removed, moved or formatted anew.

import { addTo, getOrCreate } from "../../lib/util";
import type { FileDiff, Hunk } from "./diffs";

export interface Line {
  text: string;
  /** The position of the commit that wrote it. Absent where that is older than what was read. */
  writtenBy?: number;
  /** The file that it was in before the commit. */
  from?: string;
  /** It stands on both sides of the commit. */
  isKept?: boolean;
}

export interface Change {
  file: FileDiff;
  hunks: (Pick<Hunk, "start"> & { removed: Line[]; added: Line[] })[];
}

/** A shorter line may stand in two files by chance. */
const SHORTEST_TELLING_LINE = 20;

/** The line without what a formatter may change. */
const essenceOf = ({ text }: Line) => text.replace(/[ \t\r;]|,\s*$/g, "").replaceAll("'", '"');

function keep(added: Line, removed: Line): void {
  added.writtenBy = removed.writtenBy;
  added.from = removed.from;
  added.isKept = removed.isKept = true;
}

/** The same text, broken into other lines. Each new line goes to the writer of the old one that it starts in. */
function keepRewrapped({ removed, added }: Change["hunks"][number]): void {
  const [before = [], after = []] = [removed, added].map((lines) =>
    lines.map((line) => essenceOf(line).replaceAll(",", "")),
  );
  if (before.join("") !== after.join("")) return;
  let [source, sourceEnd, offset] = [0, before[0]?.length ?? 0, 0];
  for (const [index, line] of added.entries()) {
    while (sourceEnd <= offset && source < before.length - 1) sourceEnd += before[++source]?.length ?? 0;
    keep(line, removed[source] ?? line);
    offset += after[index]?.length ?? 0;
  }
  for (const line of removed) line.isKept = true;
}

const unkept = ({ hunks }: Change, side: "removed" | "added") =>
  hunks.flatMap((hunk) => hunk[side]).filter((line) => !line.isKept);

/** Marks the kept lines on both sides, and hands each added one the writer of the line that it was. */
export function keepMoved(changes: Change[]): void {
  if (!changes.some(({ hunks }) => hunks.some(({ removed }) => removed.length))) return;
  const pools = new Map<Change, Map<string, Line[]>>();
  const tellingIn = new Map<string, Change[]>();
  for (const change of changes) {
    for (const hunk of change.hunks) if (hunk.removed.length && hunk.added.length) keepRewrapped(hunk);
    for (const line of unkept(change, "removed").reverse()) {
      const essence = essenceOf(line);
      addTo(
        getOrCreate(pools, change, () => new Map()),
        essence,
        line,
      );
      if (essence.length >= SHORTEST_TELLING_LINE) addTo(tellingIn, essence, change);
    }
  }
  const takeFrom = (source: Change | undefined, line: Line) => {
    const removed = source && !line.isKept ? pools.get(source)?.get(essenceOf(line))?.pop() : undefined;
    if (removed) keep(line, removed);
  };
  for (const change of pools.keys()) for (const line of unkept(change, "added")) takeFrom(change, line);
  for (const change of changes) {
    // A short line counts as moved from the file that gave the long line above it, or else the first long one.
    const lines = unkept(change, "added");
    const sources = lines.map((line) => tellingIn.get(essenceOf(line))?.pop());
    let source = sources.find(Boolean);
    for (const [index, line] of lines.entries()) {
      source = sources[index] ?? source;
      takeFrom(source, line);
    }
  }
}
