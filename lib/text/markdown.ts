/** Control characters, and those that reorder or break a line. */
const INVISIBLE = /[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu;

/** Text from records, as text: no markup, link, HTML, mention or new line, in a paragraph or a table's cell. */
export const escapeMarkdown = (text: string): string =>
  text
    .replace(INVISIBLE, " ")
    .trim()
    .replace(/[\\`*_[\]<>|~&!#]|^[-+=]|(?<=^\d{1,9})[.)](?!\d)|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    // A backslash does not stop a mention from notifying someone.
    .replaceAll("@", "@\u2060");

/** Cells are escaped here. Columns from `firstFigure` on are right-aligned. */
export function markdownTable(header: string[], rows: string[][], firstFigure = header.length): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const rule = header.map((_, column) => (column < firstFigure ? "---" : "---:"));
  return [header.map(escapeMarkdown), rule, ...rows.map((cells) => cells.map(escapeMarkdown))].map(line).join("\n");
}

/** The fence is longer than any run of backticks inside. */
export function codeBlock(code: string, language = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}${code.endsWith("\n") ? "" : "\n"}${fence}`;
}
