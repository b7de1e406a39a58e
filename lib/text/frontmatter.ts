// Not a YAML parser, on purpose. Hosts accept agent files that are no valid YAML, such as a description with ": " in
// it, and a patch needs to know where each value stands.
import type { AgentFiles, AgentKeys } from "../model";

interface Field {
  value: string;
  /** From just after the colon to the value's end, before any comment. */
  start: number;
  end: number;
}

interface Frontmatter {
  fields: Map<string, Field>;
  /** Where the closing line starts. */
  end: number;
}

const FENCE = /^\uFEFF?---[ \t]*\r?\n?$/;
const KEY = /^["']?([\w-]{1,64})["']?[ \t]{0,8}:(?=\s|$)/;

function withoutComment(text: string): string {
  const quote = /^\s{0,64}(["'])/.exec(text);
  const closed = quote?.[1] ? text.indexOf(quote[1], quote[0].length) + 1 : 0;
  const comment = text.slice(closed).search(/(?:^|[ \t])#/);
  return (comment < 0 ? text : text.slice(0, closed + comment)).trimEnd();
}

const unquoted = (text: string) => (/^(?:[>|][+-]?|~|null)$/.test(text) ? "" : text.replace(/^["']|["']$/g, ""));

/** The top-level keys. Undefined where the text has no frontmatter, and "unclosed" where it never ends. */
export function parseFrontmatter(text: string): Frontmatter | "unclosed" | undefined {
  const fields = new Map<string, Field>();
  let [offset, isOpen] = [0, false];
  let field: Field | undefined;
  for (const line of text.split(/(?<=\n)/)) {
    const start = offset;
    offset += line.length;
    if (FENCE.test(line)) {
      if (isOpen) return { fields, end: start };
      isOpen = true;
    } else if (isOpen) {
      const [head = "", key] = KEY.exec(line) ?? [];
      if (key) {
        field = { value: "", start: start + head.length, end: start + head.length };
        fields.set(key, field);
      }
      const written = withoutComment(line.slice(head.length));
      if (!field || !written.trim()) continue;
      if (key || /^[\s-]/.test(line)) {
        field.value = `${field.value} ${unquoted(written.trim())}`.trim();
        field.end = start + head.length + written.length;
      } else field = undefined;
    } else if (line.trim()) return undefined;
  }
  return isOpen ? "unclosed" : undefined;
}

/** In double quotes, as both TOML and YAML read them. */
export const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

export const yamlValue = (text: string): string => (/^[a-z][\w./@[\]=-]*$/i.test(text) ? text : quoted(text));

export const agentKeyLines = (keys: AgentKeys, format: AgentFiles["format"] = "markdown"): string[] =>
  keys.flatMap(([key, value]) => {
    if (value === null) return [];
    return format === "toml" ? `${key} = ${quoted(value)}` : `${key}: ${yamlValue(value)}`;
  });
