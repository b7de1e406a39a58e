import type { Fold, LogReader, Output } from "../../../lib/model";
import type { LooseObject } from "../../../lib/util";
import { objectOf, parsedOrUndefined } from "../../../lib/util";
import { LONGEST_LINE, tooLarge } from "../limits";
import type { LineSink } from "./lines";
import { isPlainlyWithinLimits } from "./scan";
import { parseValues } from "./values";

const BYTE_ORDER_MARK = "\xef\xbb\xbf";

/** Turns a log's lines into records for its fold. */
export class RecordFeed implements LineSink {
  lineNumber: number;
  readonly #isRecord: LogReader["isRecord"];
  readonly #fold: Fold<unknown>;
  readonly #output: Output;

  constructor(isRecord: LogReader["isRecord"], fold: Fold<unknown>, output: Output, firstLine: number) {
    this.#isRecord = isRecord;
    this.#fold = fold;
    this.#output = output;
    this.lineNumber = firstLine;
  }

  lines(block: Buffer): void {
    // With one character for each byte, positions are exact, and only the lines that are parsed need decoding.
    const bytes = block.toString("latin1");
    for (let start = 0; start < bytes.length; this.lineNumber++) {
      const end = bytes.indexOf("\n", start);
      const line = bytes.slice(start, bytes[end - 1] === "\r" ? end - 1 : end);
      if (!this.#fold.skim?.(line)) this.#parse(block.toString("utf8", start, end));
      start = end + 1;
    }
  }

  overlong(): void {
    this.#output.problem(this.lineNumber++, tooLarge("line", LONGEST_LINE), true);
  }

  /** Takes the whole records that open a line with no line feed yet. Returns how many bytes they are. */
  unfinished(line: Buffer): number {
    // Parsed as bytes, so that positions are exact even where the line stops inside a character.
    const bytes = line.toString("latin1");
    const mark = bytes.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    const { values, damage } = parseValues(bytes.slice(mark), () => false);
    const last = values.findLast(({ start }) => start < (damage[0]?.at ?? Number.POSITIVE_INFINITY));
    if (last) this.#parse(line.toString("utf8", 0, mark + last.end));
    return last ? mark + last.end : 0;
  }

  #parse(text: string): void {
    const record = text[0] === "{" && isPlainlyWithinLimits(text) ? parsedOrUndefined(text) : undefined;
    if (record) this.#fold.add(objectOf(record), { number: this.lineNumber, text: text.trimEnd() });
    else this.#parseWithCare(text);
  }

  #parseWithCare(text: string): void {
    const { values, damage } = parseValues(text, this.#isRecord);
    if (damage[0]) this.#output.problem(this.lineNumber, damage[0].reason, true);
    for (const { value, start, end } of values) {
      this.#fold.add(value as LooseObject, { number: this.lineNumber, text: text.slice(start, end) });
    }
  }
}
