// Which lines of a report are its writer's own, and which it only shows.

const FENCE = /^(?:[-*+] |\d{1,2}[.)] )?(`{3,}(?!.*`)|~{3,})(.*)/;
const SET_APART = /^(?: {4}|\t)(?! *[-*+] )|^\s*["“「`][^"”」`]*["”」`][.。]?\s*$/;
const INTRODUCES = /[:：][*_]*$/;
/** As in `The last round said:`. What follows is someone else's, however it is set. */
const ATTRIBUTES =
  /\b(?:says|said|wrote|reads|prints|printed|claims|claimed|returns|returned|contains|ends with|quot(?:e|ed|ing))\b[^.:]{0,24}[:：][*_]*$/i;
const HTML_QUOTATION = /<blockquote>[^<]*<\/blockquote>|<pre>[^<]*<\/pre>|<!--[^<>]*-->/gi;

/** Each line, or null where it is inside a fence. A fence that never closes is a slip, and hides nothing. */
function outsideFences(lines: string[]): (string | null)[] {
  const outside: (string | null)[] = [...lines];
  let open: { index: number; mark: string } | undefined;
  for (const [index, line] of lines.entries()) {
    const [, mark, info] = FENCE.exec(line.trim()) ?? [];
    if (!mark) continue;
    if (!open) open = { index, mark };
    else if (!info && mark.startsWith(open.mark)) {
      outside.fill(null, open.index, index + 1);
      open = undefined;
    }
  }
  return outside;
}

/** A report that is one fence or one quotation from end to end has only been dressed up. */
function undressed(lines: string[]): string[] {
  if (lines.every((line) => line.startsWith(">"))) return lines.map((line) => line.replace(/^> ?/, ""));
  const isOneFence = lines.length > 2 && outsideFences(lines).every((line) => line === null);
  return isOneFence ? lines.slice(1, -1) : lines;
}

/** Whether the words hand over to someone else's. */
export const endsInAttribution = (words: string): boolean => ATTRIBUTES.test(words.trimEnd().slice(-60));

export interface OwnLine {
  /** Trimmed. Empty in place of what is quoted, so that the lines around it do not become neighbours. */
  text: string;
  /** It is indented, in quotation marks or backticks, or after a fence that never closes: a quotation, or only a style. */
  isSetApart: boolean;
}

/** Without blank lines, fenced blocks, quotations, or lines that a colon introduces and that are set apart. */
export function ownLines(report: string): OwnLine[] {
  const written = report.replace(HTML_QUOTATION, "\n>\n").split("\n");
  let [isIntroduced, isAttributed, isFenceOpen] = [false, false, false];
  return outsideFences(undressed(written.filter((line) => line.trim()))).map((line) => {
    const [text = "", isSetApart] = [line?.trim(), SET_APART.test(line ?? "")];
    const isQuoted = text.startsWith(">") || (isSetApart && isIntroduced) || isAttributed;
    // A short line with a colon is a label, and what follows is its value.
    if (!isSetApart) isIntroduced = INTRODUCES.test(text.slice(-8)) && text.length > 24;
    isAttributed = endsInAttribution(text);
    isFenceOpen ||= FENCE.test(text);
    return { text: isQuoted ? "" : text, isSetApart: isSetApart || isFenceOpen };
  });
}
