import { LONGEST_LINE } from "../limits";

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
