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
