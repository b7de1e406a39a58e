import { parse } from "smol-toml";
import { quoted } from "../text/frontmatter";
import { isObject, type LooseObject } from "../util";

// Where each key and value stands in a valid TOML text. A parser gives the values but loses the comments and layout.

interface Assignment {
  path: string[];
  /** The table header, or the inline table, that it stands in. */
  parent: string[];
  start: number;
  end: number;
}

interface Spans {
  assignments: Assignment[];
  headers: { path: string[]; end: number }[];
}

const TOKEN = /"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[\n=,{}[\]]|[^\s=,{}[\]#"']+/gs;

/** The parser knows how a key is quoted and dotted. */
function parseKey(key: string): string[] {
  const path: string[] = [];
  for (let level: unknown = parse(`${key} = 0`); isObject(level); level = Object.values(level)[0]) {
    path.push(...Object.keys(level));
  }
  return path;
}

export function findSpans(text: string): Spans {
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith("#"));
  const spans: Spans = { assignments: [], headers: [] };
  let next = 0;
  const peek = () => tokens[next]?.[0];
  const position = () => tokens[next]?.index ?? text.length;
  const consumed = () => (tokens[next - 1]?.index ?? 0) + (tokens[next - 1]?.[0].length ?? 0);
  const skip = (chars: string) => {
    while (next < tokens.length && chars.includes(peek() ?? "")) next++;
  };
  const takeUntil = (chars: string) => {
    const start = position();
    for (let depth = 0; next < tokens.length && (depth > 0 || !chars.includes(peek() ?? "")); next++) {
      depth += Number(peek() === "[" || peek() === "{") - Number(peek() === "]" || peek() === "}");
    }
    return text.slice(start, consumed());
  };
  const takeAssignment = (parent: string[]) => {
    const path = [...parent, ...parseKey(takeUntil("="))];
    next++;
    const start = position();
    if (peek() === "{") {
      next++;
      for (skip("\n"); next < tokens.length && peek() !== "}"; skip("\n,")) takeAssignment(path);
      next++;
    } else takeUntil("\n,}");
    spans.assignments.push({ path, parent, start, end: consumed() });
  };
  for (skip("\n"); next < tokens.length; skip("\n")) {
    if (peek() === "[") {
      const path = parseKey(takeUntil("\n").replace(/^\[\[?|\]\]?$/g, ""));
      spans.headers.push({ path, end: consumed() });
    } else takeAssignment(spans.headers.at(-1)?.path ?? []);
  }
  return spans;
}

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
