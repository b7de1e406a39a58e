import { calcPrice, type ModelInfo, type Provider, TieredPrices } from "@pydantic/genai-prices";
import { contextOf, type Tokens } from "../lib/model";

const claude = (input: number, output: number, read: number, write: number, write1h: number) => ({
  input_mtok: input,
  output_mtok: output,
  cache_read_mtok: read,
  cache_write_mtok: write,
  cache_write_1h_mtok: write1h,
});

const longPrompt = (base: number, factor: number) =>
  new TieredPrices({ base, tiers: [{ start: 272_000, price: base * factor }] });

const gpt = (input: number, output: number, read: number, write: number) => ({
  input_mtok: longPrompt(input, 2),
  output_mtok: longPrompt(output, 1.5),
  cache_read_mtok: longPrompt(read, 2),
  cache_write_mtok: longPrompt(write, 2),
});

/** Dollars per million tokens, for the models that genai-prices does not know yet. */
export const ADDED_MODELS: ModelInfo[] = Object.entries({
  "claude-sonnet-5-6": claude(2, 10, 0.1, 2.5, 4),
  "claude-opus-5-6": claude(4, 20, 0.2, 5, 8),
  "claude-mythos-5": claude(10, 50, 1, 12.5, 20),
  "claude-mythos-5-1": claude(10, 50, 0.25, 12.5, 20),
  "claude-fable-5-2": claude(8, 40, 0.2, 10, 16),
  "claude-mythos-5-2": claude(8, 40, 0.2, 10, 16),
  "gpt-6.1-terra": gpt(1, 5, 0.05, 1.25),
  "gpt-6.2-sol": gpt(2, 10, 0.1, 2.5),
  "gpt-6.2-astra": gpt(8, 40, 0.4, 10),
  "gpt-6.3-astra": gpt(8, 40, 0.4, 10),
}).map(([id, prices]) => ({ id, match: { equals: id }, prices }));

const ADDED: Provider = { id: "seatwise", name: "Seatwise", api_pattern: "", models: ADDED_MODELS };

/** The price of one response, straight from the library. */
export function libraryPrice(model: string, tokens: Tokens, at: number, { fast = false } = {}) {
  const usage = {
    input_tokens: contextOf(tokens),
    output_tokens: tokens.output,
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWrite5m + tokens.cacheWrite1h,
    cache_write_1h_tokens: tokens.cacheWrite1h,
  };
  return calcPrice(usage, model, {
    timestamp: new Date(at),
    provider: ADDED_MODELS.some(({ id }) => id === model) ? ADDED : undefined,
    priceContext: fast ? { service_tier: "fast" } : undefined,
  });
}
