import type { Random } from "../story/random";

const WORDS = `cart total price order item value index state render fetch parse config result error handler user session
  queue retry cache token route layout schema stream buffer worker export import const return await async function`.split(
  /\s+/,
);

const LONGEST = 120_000;

type Pool = "code" | "prose" | "signature";

/** Text with the escapes, line lengths and share of non-ASCII that real transcripts have. */
export class Filler {
  readonly #pools: Record<Pool, string>;

  /** `scale` multiplies the length of every text. */
  constructor(
    readonly random: Random,
    private readonly scale = 1,
  ) {
    const codeLine = (number: number) =>
      `${number % 400}\t  ${this.words(random.int(3, 8))}${random.chance(0.3) ? `("${this.words(1)}")` : ""};\n`;
    const sentence = () => `${this.words(random.int(8, 30))}.${random.chance(0.4) ? "\n" : " "}`;
    this.#pools = {
      code: Array.from({ length: 9000 }, (_, number) => codeLine(number)).join(""),
      prose: Array.from({ length: 3000 }, sentence).join(""),
      signature: random.base62(200_000),
    };
  }

  words(count: number): string {
    return Array.from({ length: count }, () => this.random.pick(WORDS)).join(" ");
  }

  text(pool: Pool, medianLength: number, sigma: number): string {
    const { random } = this;
    const length = Math.min(Math.ceil(random.logNormal(medianLength, sigma) * this.scale), LONGEST);
    const start = random.int(0, this.#pools[pool].length - length);
    const ending = pool !== "signature" && random.chance(0.28) ? " → ✓ déjà" : "";
    return this.#pools[pool].slice(start, start + length) + ending;
  }
}
