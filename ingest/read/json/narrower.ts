// A log has few shapes of line, and most of its bytes are text that no reader uses. So the narrower learns the shapes
// from lines that were parsed whole, and takes the wanted fields out of later ones in less than half the time.
// A line is narrowed only if a shape accounts for all of it. Every other line is left to `JSON.parse`.
import { entryOf } from "../../../lib/util/collections";
import { parsedOrUndefined } from "../../../lib/util/loose";
import { containerEnd, MALFORMED, stringEnd } from "./scan";
import { type Gap, shapeOf } from "./shape";
import type { Wanted } from "./wanted";

type Build = (captures: RegExpExecArray[], gaps: unknown[], count: typeof countIn) => unknown;

/** Shapes that begin alike share their first steps. */
interface Step {
  pattern: RegExp;
  gap: Gap;
  next: Step[];
  /** On a first step: those of the lines that came next. Lines come in cycles, so these are tried first. */
  followers: Step[];
  build?: Build;
}

const MOST_BRANCHES = 32;
const MOST_FOLLOWERS = 8;
const MOST_PATTERNS = 2000;
/** Learning a shape costs about as much as parsing this many lines. A small input never pays for it. */
const LINES_PER_LESSON = 40;
const NOT_ASCII = /[\x80-\xff]/;

/** `bytes` holds one character for each byte. */
export const decodeUtf8 = (bytes: string): string =>
  NOT_ASCII.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;

/** Several times faster than `Number`, which leaves compiled code. */
function countIn(digits: string): number {
  let count = 0;
  for (let index = 0; index < digits.length; index++) count = count * 10 + digits.charCodeAt(index) - 48;
  return count;
}

export class Narrower {
  readonly #wanted: Wanted;
  readonly #linesPerLesson: number;
  readonly #first: Step[] = [];
  readonly #patterns = new Map<string, RegExp>();
  readonly #builds = new Map<string, Build>();
  readonly #freeText = new Set<string>();
  readonly #captures: RegExpExecArray[] = [];
  readonly #gaps: unknown[] = [];
  #missed = 0;
  #opened: Step | undefined;

  constructor(wanted: Wanted, linesPerLesson = LINES_PER_LESSON) {
    this.#wanted = wanted;
    this.#linesPerLesson = linesPerLesson;
  }

  /** The wanted fields of the line between `start` and `end`, or undefined where its shape is not known. */
  narrow(bytes: string, start: number, end: number): unknown {
    const likely = this.#opened?.followers ?? [];
    const expected = this.#follow(likely, 0, bytes, start, end);
    if (expected !== undefined) return expected;
    const record = this.#follow(this.#first, 0, bytes, start, end);
    if (record !== undefined && this.#opened) likely[Math.min(likely.length, MOST_FOLLOWERS - 1)] = this.#opened;
    return record;
  }

  /** Offers a line that `narrow` did not know, as `JSON.parse` read it. */
  learn(record: unknown): void {
    if (++this.#missed % this.#linesPerLesson !== 0 || this.#patterns.size > MOST_PATTERNS) return;
    const shape = shapeOf(record, this.#wanted, this.#freeText);
    if (!shape) return;
    let branches = this.#first;
    for (const { pattern: source, gap } of shape.steps) {
      const pattern = entryOf(this.#patterns, source, () => new RegExp(source, "y"));
      let step = branches.find((known) => known.pattern === pattern && known.gap === gap);
      if (!step) {
        step = { pattern, gap, next: [], followers: [] };
        // The last branch gives way, so that the shapes of old clients do not crowd out new ones.
        branches[Math.min(branches.length, MOST_BRANCHES - 1)] = step;
      }
      if (gap === "end") {
        step.build = entryOf(
          this.#builds,
          shape.build,
          () => new Function("s", "g", "n", `return ${shape.build}`) as Build,
        );
      }
      branches = step.next;
    }
  }

  #follow(branches: Step[], depth: number, bytes: string, at: number, end: number): unknown {
    for (let index = 0; index < branches.length; index++) {
      const step = branches[index] as Step;
      step.pattern.lastIndex = at;
      const captures = step.pattern.exec(bytes);
      if (captures === null) continue;
      this.#captures[depth] = captures;
      const record = this.#afterStep(step, depth, bytes, step.pattern.lastIndex, end);
      if (record === undefined) continue;
      if (depth === 0) this.#opened = step;
      // A branch that fits moves up by one, so the most used come first.
      if (index > 0) {
        branches[index] = branches[index - 1] as Step;
        branches[index - 1] = step;
      }
      return record;
    }
    return undefined;
  }

  #afterStep(step: Step, depth: number, bytes: string, at: number, end: number): unknown {
    if (step.build) return at === end ? step.build(this.#captures, this.#gaps, countIn) : undefined;
    const opening = bytes[at];
    const isContainer = opening === "{" || opening === "[";
    const after = opening === '"' ? stringEnd(bytes, at) : isContainer ? containerEnd(bytes, at, end) : MALFORMED;
    if (after < 0 || after > end) return undefined;
    if (step.gap === "parse") {
      const value = parsedOrUndefined(decodeUtf8(bytes.slice(at, after)));
      if (value === undefined) return undefined;
      this.#gaps[depth] = value;
    }
    return this.#follow(step.next, depth + 1, bytes, after, end);
  }
}
