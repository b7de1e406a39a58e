import { countUpTo } from "./collections";

/** Values in the order of their times, in whole milliseconds, to look up without going through them all. */
export class Timeline<Value> {
  readonly values: readonly Value[];
  readonly #times: number[];

  constructor(values: readonly Value[], timeOf: (value: Value) => number | undefined) {
    this.values = values.toSorted((a, b) => (timeOf(a) ?? 0) - (timeOf(b) ?? 0));
    this.#times = this.values.map((value) => timeOf(value) ?? 0);
  }

  lastUpTo(time: number): Value | undefined {
    return this.values[countUpTo(this.#times, time) - 1];
  }

  firstFrom(time: number): Value | undefined {
    return this.values[countUpTo(this.#times, time - 1)];
  }

  /** Both ends included. */
  between(from: number, to: number): Value[] {
    return this.values.slice(countUpTo(this.#times, from - 1), countUpTo(this.#times, to));
  }
}
