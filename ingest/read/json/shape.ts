// Describes a parsed record as patterns that recognise other lines of exactly its shape: the same keys in the same order,
// with values of the same types.
import { isObject } from "../../../lib/util/loose";
import type { Wanted } from "./wanted";

/** What follows a pattern: a value that is passed over, one that is parsed, or the end of the line. */
export type Gap = "skip" | "parse" | "end";

export interface Shape {
  steps: { pattern: string; gap: Gap }[];
  /** An expression that builds the wanted fields. `s[n]` holds step n's captures, and `g[n]` its gap's value. `n` reads a count. */
  build: string;
}

type Want = Wanted[string] | undefined;

const PLAIN = /^[ !#-[\]-~]*$/;
const COUNT = "(?:[1-9]\\d{0,14}|0)";
const NUMBER = "-?(?:[1-9]\\d*|0)(?:\\.\\d+)?(?:[eE][+-]?\\d+)?";
const TAG = /^\w{0,40}$/;
const LONGEST_INLINE_STRING = 100;
const LONGEST_INLINE_CONTAINER = 100;
const MOST_STEPS = 40;

const literal = (text: string) => text.replace(/[^\w\s",:]/g, "\\$&");
const isShortAndPlain = (text: string) => text.length <= LONGEST_INLINE_STRING && PLAIN.test(text);
const isList = (want: Want): want is readonly [Wanted] => Array.isArray(want);

class ShapeWriter {
  readonly steps: Shape["steps"] = [];
  #pattern = "";
  #captures = 0;
  readonly #freeText: Set<string>;

  constructor(freeText: Set<string>) {
    this.#freeText = freeText;
  }

  endStep(gap: Gap): string {
    this.steps.push({ pattern: this.#pattern, gap });
    this.#pattern = "";
    this.#captures = 0;
    return `g[${this.steps.length - 1}]`;
  }

  #inline(pattern: string, isWanted: boolean): string {
    this.#pattern += isWanted ? `(${pattern})` : pattern;
    return isWanted ? `s[${this.steps.length}][${++this.#captures}]` : "";
  }

  #each<Member>(brackets: string, members: Member[], write: (member: Member) => string): string {
    this.#pattern += `\\${brackets[0]}`;
    const built = members.map((member, index) => {
      if (index) this.#pattern += ",";
      return write(member);
    });
    this.#pattern += `\\${brackets[1]}`;
    return `${brackets[0]}${built.filter(Boolean).join(",")}${brackets[1]}`;
  }

  #container(value: object, want: Want): string {
    const fields = typeof want === "object" && isList(want) === Array.isArray(value) ? want : undefined;
    if (want && !fields) return this.endStep("parse");
    if (!fields && JSON.stringify(value).length > LONGEST_INLINE_CONTAINER) return this.endStep("skip");
    if (Array.isArray(value)) {
      return this.#each("[]", value, (member) => this.write(member, isList(fields) ? fields[0] : undefined));
    }
    return this.#each("{}", Object.entries(value), ([key, member]) => {
      const wanted = isObject(fields) && Object.hasOwn(fields, key) ? (fields as Wanted)[key] : undefined;
      this.#pattern += `${literal(JSON.stringify(key))}:`;
      const built = this.write(member, wanted, key);
      // Only our own field names and tags of word characters reach the code.
      return wanted ? `${JSON.stringify(key)}:${built}` : "";
    });
  }

  /** Adds the value's pattern. Returns the expression for it, which means something only where it is wanted. */
  write(value: unknown, want: Want, key = ""): string {
    if (typeof value === "object" && value !== null) return this.#container(value, want);
    if (typeof value === "string") {
      if (want === "tag" && TAG.test(value)) {
        this.#pattern += `"${value}"`;
        return `"${value}"`;
      }
      if (!isShortAndPlain(value)) this.#freeText.add(key);
      if (this.#freeText.has(key)) return this.endStep(want ? "parse" : "skip");
      this.#pattern += '"';
      const built = this.#inline(want ? "[ !#-\\[\\]-~]*" : '[^"\\\\]*', Boolean(want));
      this.#pattern += '"';
      return built;
    }
    if (typeof value === "number") {
      const isCount = Number.isInteger(value) && value >= 0 && value < 1e15;
      return `${isCount ? "n" : "+"}(${this.#inline(isCount ? COUNT : NUMBER, Boolean(want))})`;
    }
    this.#pattern += String(value);
    return String(value);
  }
}

/**
 * Undefined for a record with so many parts that no other will share its shape. `freeText` gathers the keys that have
 * held long or escaped text, so that a short value there does not make one more shape.
 */
export function shapeOf(record: unknown, wanted: Wanted, freeText: Set<string>): Shape | undefined {
  const writer = new ShapeWriter(freeText);
  const build = writer.write(record, wanted);
  writer.endStep("end");
  const isSimple = writer.steps.length <= MOST_STEPS && writer.steps.every((step) => step.pattern.length < 8000);
  return isSimple ? { steps: writer.steps, build } : undefined;
}
