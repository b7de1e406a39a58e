import { parse } from "smol-toml";
import { quoted } from "../text/frontmatter";
import type { LooseObject } from "../util";
import { findSpans } from "./toml-spans";

export const splice = (text: string, start: number, end: number, inserted: string): string =>
  text.slice(0, start) + inserted + text.slice(end);

const lineBreakOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

/** Adds a line below the one that holds `position`, with the file's own line break. */
export function addLineAfter(text: string, position: number, line: string): string {
  const start = text.indexOf("\n", position) + 1;
  return start ? splice(text, start, start, line + lineBreakOf(text)) : text + lineBreakOf(text) + line;
}

export function addFirstLine(text: string, line: string): string {
  const start = text.startsWith("\uFEFF") ? 1 : 0;
  return splice(text, start, start, line + lineBreakOf(text));
}

/** Undefined where it is no valid TOML. */
export function parseToml(text: string): LooseObject | undefined {
  try {
    return parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

const isSame = (a: string[], b: string[]) => a.length === b.length && a.every((key, index) => key === b[index]);

const keyText = (path: string[]) => path.map((key) => (/^[\w-]+$/.test(key) ? key : quoted(key))).join(".");

function edited(text: string, path: string[], value: string): string {
  const { assignments, headers } = findSpans(text);
  const existing = assignments.find((one) => isSame(one.path, path));
  if (existing) return splice(text, existing.start, existing.end, quoted(value));

  const table = path.slice(0, -1);
  const entry = `${keyText(path.slice(-1))} = ${quoted(value)}`;
  const lastIn = (parent: string[]) => assignments.findLast((one) => isSame(one.parent, parent));
  const inline = assignments.find((one) => isSame(one.path, table));
  if (inline) {
    const end = lastIn(table)?.end;
    return end ? splice(text, end, end, `, ${entry}`) : splice(text, inline.start + 1, inline.start + 1, entry);
  }
  const header = headers.find((one) => isSame(one.path, table));
  if (header) return addLineAfter(text, (lastIn(table) ?? header).end, entry);

  const isDotted = assignments.some((one) => isSame(one.path.slice(0, -1), table));
  const line = isDotted || !table.length ? `${keyText(path)} = ${quoted(value)}` : `${keyText(table)} = {${entry}}`;
  const last = lastIn([]);
  return last ? addLineAfter(text, last.end, line) : addFirstLine(text, line);
}

/** Sets one string and leaves every other byte. Undefined where the text is no TOML that can take it. */
export function setTomlValue(text: string, path: string[], value: string): string | undefined {
  const result = parseToml(text) && edited(text, path, value);
  return result && parseToml(result) ? result : undefined;
}
