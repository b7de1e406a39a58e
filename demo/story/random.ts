import { seeded } from "../../lib/stats/seeded";

const HEX = "0123456789abcdef";
const BASE_62 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

export class Random {
  readonly next: () => number;

  constructor(seed: number) {
    this.next = seeded(seed);
  }

  chance(share: number): boolean {
    return this.next() < share;
  }

  /** Both ends included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<Value>(list: ArrayLike<Value>): Value {
    return list[this.int(0, list.length - 1)] as Value;
  }

  shuffle<Value>(list: Value[]): Value[] {
    return list
      .map((value) => ({ value, place: this.next() }))
      .sort((a, b) => a.place - b.place)
      .map(({ value }) => value);
  }

  logNormal(median: number, sigma: number): number {
    const normal = Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
    return median * Math.exp(sigma * normal);
  }

  hex(length: number): string {
    return this.#characters(HEX, length);
  }

  base62(length: number): string {
    return this.#characters(BASE_62, length);
  }

  uuid(): string {
    return `${this.hex(8)}-${this.hex(4)}-4${this.hex(3)}-a${this.hex(3)}-${this.hex(12)}`;
  }

  #characters(alphabet: string, length: number): string {
    let text = "";
    while (text.length < length) text += this.pick(alphabet);
    return text;
  }
}
