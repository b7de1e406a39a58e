import type { Fold, Line, LogReader, Output } from "../../../lib/model/reader";
import { isObject } from "../../../lib/util/loose";
import { LONGEST_LINE, tooLarge } from "../limits";
import type { LineSink } from "./lines";
import { decodeUtf8, type Narrower } from "./narrower";
import { valuesIn } from "./values";

const CARRIAGE_RETURN = 13;

/** Turns a log's lines into records for its reader. It is also the `Line` that the reader sees. */
export class RecordFeed implements LineSink, Line {
  number: number;
  readonly #reader: LogReader;
  readonly #fold: Fold<never, unknown>;
  readonly #output: Output;
  readonly #narrower: Narrower | undefined;
  #bytes = "";
  #start = 0;
  #end = 0;
  #parsed: { value: unknown; text: string } | undefined;

  constructor(reader: LogReader, fold: Fold<never, unknown>, output: Output, firstLine: number, narrower?: Narrower) {
    this.#reader = reader;
    this.#fold = fold;
    this.#output = output;
    this.#narrower = narrower;
    this.number = firstLine;
  }

  text(): string {
    return this.#parsed?.text ?? decodeUtf8(this.#bytes.slice(this.#start, this.#end));
  }

  whole(): unknown {
    this.#parsed ??= this.#parseNarrowed(this.text(), this.number);
    return this.#parsed.value;
  }

  later(): () => unknown {
    const [parsed, bytes, number] = [this.#parsed, this.#bytes.slice(this.#start, this.#end), this.number];
    return () => (parsed ?? this.#parseNarrowed(decodeUtf8(bytes), number)).value;
  }

  #parseNarrowed(text: string, number: number): { value: unknown; text: string } {
    const { values, damage } = valuesIn(text, () => false);
    // Narrowing does not look inside the text that it passes over.
    if (damage[0]) this.#output.problem(number, damage[0].reason, true);
    return { value: values[0]?.value, text };
  }

  lines(bytes: string): void {
    this.#bytes = bytes;
    for (let start = 0; start < bytes.length; this.number++) {
      const lineFeed = bytes.indexOf("\n", start);
      const end = bytes.charCodeAt(lineFeed - 1) === CARRIAGE_RETURN ? lineFeed - 1 : lineFeed;
      const record = this.#narrower?.narrow(bytes, start, end);
      if (record === undefined) this.#parse(decodeUtf8(bytes.slice(start, end)));
      else {
        this.#start = start;
        this.#end = end;
        this.#parsed = undefined;
        this.#fold.add(record as never, this);
      }
      start = lineFeed + 1;
    }
  }

  overlong(): void {
    this.#output.problem(this.number++, tooLarge("line", LONGEST_LINE), true);
  }

  /** Takes the whole records that open a line with no line feed yet. Returns how many bytes they are. */
  unfinished(bytes: string): number {
    // Parsed as bytes, so that positions are exact even where the line stops inside a character.
    const mark = bytes.startsWith("\xef\xbb\xbf") ? 3 : 0;
    const { values, damage } = valuesIn(bytes.slice(mark), () => false);
    const last = values.findLast(({ start }) => start < (damage[0]?.at ?? Number.POSITIVE_INFINITY));
    if (last) this.#parse(decodeUtf8(bytes.slice(0, mark + last.end)));
    return last ? mark + last.end : 0;
  }

  #parse(text: string): void {
    const { values, damage } = valuesIn(text, this.#reader.isRecord);
    if (damage[0]) this.#output.problem(this.number, damage[0].reason, true);
    for (const { value, start, end } of values) {
      this.#parsed = { value, text: text.slice(start, end) };
      if (isObject(value)) this.#narrower?.learn(value);
      this.#fold.add(value as never, this);
    }
  }
}
