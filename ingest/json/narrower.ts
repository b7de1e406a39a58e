// A log has few shapes of line, and most of its bytes are text that no reader uses. So the narrower learns the shapes
// from lines that were parsed whole, and takes the wanted fields out of later ones in less than half the time.
// A line is narrowed only if a shape accounts for all of it. Every other line is left to `JSON.parse`.
import { entryOf } from "../../lib/collections";
import { parsedOrUndefined } from "../../lib/loose";
import { containerEnd, MALFORMED, stringEnd } from "./scan";
import { type Gap, shapeOf } from "./shape";
import type { Wanted } from "./wanted";

type Build = (captures: RegExpExecArray[], gaps: unknown[]) => unknown;

/** Shapes that begin alike share their first steps. */
interface Step {
  pattern: RegExp;
  gap: Gap;
  next: Step[];
  hits: number;
  build?: Build;
}

const MOST_BRANCHES = 32;
const MOST_PATTERNS = 2000;
/** Learning a shape costs about as much as parsing this many lines. A small input never pays for it. */
const LINES_PER_LESSON = 40;
const NOT_ASCII = /[\x80-\xff]/;

/** `bytes` holds one character for each byte. */
export const decodeUtf8 = (bytes: string): string =>
  NOT_ASCII.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;

export class Narrower {
  readonly #wanted: Wanted;
  readonly #linesPerLesson: number;
  readonly #first: Step[] = [];
  readonly #patterns = new Map<string, RegExp>();
  readonly #builds = new Map<string, Build>();
  readonly #captures: RegExpExecArray[] = [];
  readonly #gaps: unknown[] = [];
  #missed = 0;

  constructor(wanted: Wanted, linesPerLesson = LINES_PER_LESSON) {
    this.#wanted = wanted;
    this.#linesPerLesson = linesPerLesson;
  }

  /** The wanted fields of the line between `start` and `end`, or undefined where its shape is not known. */
  narrow(bytes: string, start: number, end: number): unknown {
    return this.#follow(this.#first, 0, bytes, start, end);
  }

  /** Offers a line that `narrow` did not know, as `JSON.parse` read it. */
  learn(record: unknown): void {
    if (++this.#missed % this.#linesPerLesson !== 0 || this.#patterns.size > MOST_PATTERNS) return;
    const shape = shapeOf(record, this.#wanted);
    if (!shape) return;
    let branches = this.#first;
    for (const { pattern: source, gap } of shape.steps) {
      const pattern = entryOf(this.#patterns, source, () => new RegExp(source, "y"));
      let step = branches.find((known) => known.pattern === pattern && known.gap === gap);
      if (!step) {
        step = { pattern, gap, next: [], hits: 0 };
        // The least used branch gives way, so that the shapes of old clients do not crowd out new ones.
        branches[Math.min(branches.length, MOST_BRANCHES - 1)] = step;
      }
      if (gap === "end") {
        step.build = entryOf(this.#builds, shape.build, () => new Function("s", "g", `return ${shape.build}`) as Build);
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
      step.hits++;
      const before = index ? branches[index - 1] : undefined;
      if (before && step.hits > before.hits) {
        branches[index - 1] = step;
        branches[index] = before;
      }
      return record;
    }
    return undefined;
  }

  #afterStep(step: Step, depth: number, bytes: string, at: number, end: number): unknown {
    if (step.build) return at === end ? step.build(this.#captures, this.#gaps) : undefined;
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
