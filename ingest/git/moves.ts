// Which of the lines that a commit adds are lines that it removed, moved or formatted anew.

import { addTo } from "../../lib/util";
import type { FileDiff, Hunk } from "./diffs";
import type { Step } from "./layout";

export interface Writer {
  step: Step;
  /** The file that it wrote the line in. */
  path: string;
}

export interface Line {
  text: string;
  /** Absent where that is older than what was read. */
  writtenBy?: Writer;
  /** The file that it was in before the commit. */
  from?: string;
  /** It stands on both sides of the commit. */
  isKept?: boolean;
  /** `keyOf` its text, once that was needed. */
  key?: number;
}

export interface Change {
  file: FileDiff;
  hunks: (Pick<Hunk, "start"> & { removed: Line[]; added: Line[] })[];
}

/** A shorter line may stand in two files by chance. */
const SHORTEST_TELLING_LINE = 20;

/** The line without what a formatter may change. */
const essenceOf = (text: string): string => text.replace(/[ \t\r;]+|,\s*$/g, "").replaceAll("'", '"');

const [TAB, RETURN, SPACE, DOUBLE_QUOTE, QUOTE, COMMA, SEMICOLON] = [9, 13, 32, 34, 39, 44, 59];

/** A hash of the line without white space, separators and the kind of its quotes. Negative for a short line. */
export function keyOf(line: Line): number {
  if (line.key !== undefined) return line.key;
  const { text } = line;
  let hash = 0;
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === SPACE || code === TAB || code === RETURN || code === SEMICOLON) continue;
    if (code === COMMA && index >= text.trimEnd().length - 1) continue;
    hash = Math.imul(hash ^ (hash >>> 15) ^ (code === QUOTE ? DOUBLE_QUOTE : code), 0x9e3779b1);
    length++;
  }
  line.key = length < SHORTEST_TELLING_LINE ? ~(hash >>> 2) : hash >>> 2;
  return line.key;
}

function keep(added: Line, removed: Line): void {
  added.writtenBy = removed.writtenBy;
  added.from = removed.from;
  added.isKept = removed.isKept = true;
}

/** Wrapping adds commas and parentheses. Other parentheses change the meaning. */
const WRAPPING = /[,()]/g;

/** Whether the two differ by nothing but commas, and parentheses at the edges of lines or around an arrow's parameter. */
function isSameButWrapped(before: string[], after: string[]): boolean {
  const [old = "", now = ""] = [before, after].map((lines) =>
    lines
      .join("\n")
      .replaceAll(",", "")
      .replace(/\((\w+)\)=>/g, "$1=>"),
  );
  const isAtEdge = (text: string, at: number) =>
    text[at] === "\n" ||
    (text[at] === "(" && text[at + 1] === "\n") ||
    (text[at] === ")" && /\n\)+$/.test(text.slice(Math.max(0, at - 8), at + 1)));
  for (let [a, b] = [0, 0]; a < old.length || b < now.length; ) {
    if (old[a] === now[b]) {
      a++;
      b++;
    } else if (isAtEdge(old, a)) a++;
    else if (isAtEdge(now, b)) b++;
    else return false;
  }
  return true;
}

/** The same text, broken into other lines. Each new line goes to the writer of the old one that it starts in. */
function keepRewrapped({ removed, added }: Change["hunks"][number]): void {
  // Most hunks differ within their first words.
  const [first = "", other = ""] = [removed, added].map((lines) =>
    essenceOf(lines[0]?.text ?? "").replace(WRAPPING, ""),
  );
  if (!first.startsWith(other) && !other.startsWith(first)) return;
  const [old = [], now = []] = [removed, added].map((lines) => lines.map(({ text }) => essenceOf(text)));
  if (!isSameButWrapped(old, now)) return;
  const [before = [], after = []] = [old, now].map((lines) => lines.map((line) => line.replace(WRAPPING, "")));
  let [source, sourceEnd, offset] = [0, before[0]?.length ?? 0, 0];
  for (const [index, line] of added.entries()) {
    while (sourceEnd <= offset && source < before.length - 1) sourceEnd += before[++source]?.length ?? 0;
    keep(line, removed[source] ?? line);
    offset += after[index]?.length ?? 0;
  }
  for (const line of removed) line.isKept = true;
}

function unkept({ hunks }: Change, side: "removed" | "added"): Line[] {
  const lines: Line[] = [];
  for (const hunk of hunks) for (const line of hunk[side]) if (!line.isKept) lines.push(line);
  return lines;
}

/** Marks the kept lines on both sides, and hands each added one the writer of the line that it was. */
export function keepMoved(changes: Change[]): void {
  const has = (side: "removed" | "added") => changes.some(({ hunks }) => hunks.some((hunk) => hunk[side].length));
  if (!has("removed") || !has("added")) return;
  const pools = new Map<Change, Map<number, Line[]>>();
  const tellingIn = new Map<number, Change[]>();
  for (const change of changes) {
    for (const hunk of change.hunks) if (hunk.removed.length && hunk.added.length) keepRewrapped(hunk);
    const pool = new Map<number, Line[]>();
    for (const line of unkept(change, "removed").reverse()) {
      addTo(pool, keyOf(line), line);
      if (changes.length > 1 && keyOf(line) >= 0) addTo(tellingIn, keyOf(line), change);
    }
    if (pool.size) pools.set(change, pool);
  }
  const takeFrom = (source: Change | undefined, line: Line) => {
    const removed = source && !line.isKept ? pools.get(source)?.get(keyOf(line))?.pop() : undefined;
    if (removed) keep(line, removed);
  };
  for (const change of pools.keys()) for (const line of unkept(change, "added")) takeFrom(change, line);
  for (const change of tellingIn.size ? changes : []) {
    // A short line counts as moved from the file that gave the long line above it, or else the first long one.
    const lines = unkept(change, "added");
    const sources = lines.map((line) => tellingIn.get(keyOf(line))?.pop());
    let source = sources.find(Boolean);
    if (!source) continue;
    for (const [index, line] of lines.entries()) {
      source = sources[index] ?? source;
      takeFrom(source, line);
    }
  }
}
