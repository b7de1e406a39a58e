// Where each key and value stands in a valid TOML text. A parser gives the values but loses the comments and layout.
import { parse } from "smol-toml";
import { isObject } from "../util";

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
