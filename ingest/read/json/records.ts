import type { Fold, LogReader, Output } from "../../../lib/model";
import { type LooseObject, objectOf, parsedOrUndefined } from "../../../lib/util";
import { LONGEST_LINE, tooLarge } from "../limits";
import { isPlainlyWithinLimits } from "./scan";
import { parseValues } from "./values";

/** Reads bytes at a position into a buffer, as `fs.readSync` does. */
export type ReadAt = (buffer: Buffer, offset: number, length: number, position: number) => number;

export interface LineSink {
  /** Whole lines, each ending in a line feed. They are only valid during the call. */
  lines(block: Buffer): void;
  /** A line past the limit was passed over. */
  overlong(): void;
}

const LINE_FEED = 10;
/** Small enough to stay in the processor's cache, and for its string to stay out of V8's large-object space. */
const BLOCK = 96 * 1024;
const blockBuffer = Buffer.allocUnsafeSlow(BLOCK);

/** Where the line that is open at `from` ends, or where the file does. Nothing is kept, whatever its length. */
function findLineEnd(read: ReadAt, from: number): { end: number; isClosed: boolean } {
  for (let position = from; ; ) {
    const filled = read(blockBuffer, 0, BLOCK, position);
    const index = blockBuffer.subarray(0, filled).indexOf(LINE_FEED);
    if (index >= 0 || filled === 0) return { end: position + index + 1, isClosed: index >= 0 };
    position += filled;
  }
}

/** Reads from `start` on. Returns where the last whole line ended, and the unfinished line, valid until the next call. */
export function readLines(read: ReadAt, start: number, sink: LineSink): { position: number; unfinished: Buffer } {
  for (let position = start; ; ) {
    const filled = read(blockBuffer, 0, BLOCK, position);
    const whole = filled ? blockBuffer.lastIndexOf(LINE_FEED, filled - 1) + 1 : 0;
    if (whole) sink.lines(blockBuffer.subarray(0, whole));
    position += whole;
    if (filled < BLOCK) return { position, unfinished: blockBuffer.subarray(whole, filled) };
    if (whole) continue;

    const { end, isClosed } = findLineEnd(read, position + BLOCK);
    if (end - position > LONGEST_LINE) {
      if (!isClosed) return { position, unfinished: Buffer.alloc(0) };
      sink.overlong();
    } else {
      const buffer = Buffer.allocUnsafeSlow(end - position);
      const line = buffer.subarray(0, read(buffer, 0, buffer.length, position));
      // The file may have been cut short since its end was found.
      if (!isClosed || line.at(-1) !== LINE_FEED) return { position, unfinished: line };
      sink.lines(line);
    }
    position = end;
  }
}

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
