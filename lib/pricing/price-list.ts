import {
  bandOf,
  contextOf,
  type OwnPrice,
  type PricedUsage,
  type PriceList,
  type Tokens,
  totalOf,
  type Usage,
} from "../model";
import listed from "./rates.json";

const FAST_FACTORS: [RegExp, number][] = [
  [/^claude-opus-4-[67]$/, 6],
  [/^claude-(opus-(4-8|5|5-[56])|(fable|mythos)-5-2)$/, 2],
];
const US_ONLY_FACTOR = 1.1;

const toTokens = ([input = 0, output = 0, cacheRead = 0, cacheWrite5m = 0, cacheWrite1h = 0]: number[]): Tokens => ({
  input,
  output,
  cacheRead,
  cacheWrite5m,
  cacheWrite1h,
});

/** List prices, which `npm run prices` takes from genai-prices, with the user's own over them. */
export function priceList(own: Record<string, OwnPrice> = {}): PriceList {
  const prices: PriceList = new Map();
  for (const [model, dated] of Object.entries(listed)) {
    prices.set(
      model,
      dated.map(({ from, bands }) => ({ from, bands: bands.map(toTokens) })),
    );
  }
  for (const [model, price] of Object.entries(own)) {
    const { input, output, cacheRead = input, cacheWrite5m = input, cacheWrite1h = cacheWrite5m } = price;
    prices.set(model, [{ from: 0, bands: [{ input, output, cacheRead, cacheWrite5m, cacheWrite1h }] }]);
  }
  return prices;
}

/** List price in dollars on the usage's date, or null where it is not known. */
export function priceUsage(usage: Usage, model: string | null, prices: PriceList): number | null {
  const { producer, tokens } = usage;
  const fastRates = producer.fast ? prices.get(`${model} fast`) : undefined;
  const bands = (fastRates ?? prices.get(model ?? ""))?.findLast((rates) => rates.from <= usage.at)?.bands;
  const context = producer.kind === "turn" ? contextOf(tokens) / (usage.requests || 1) : usage.peakContext;
  const rate = bands?.[bandOf(context)] ?? bands?.at(-1);
  const fastFactor = producer.fast && !fastRates ? FAST_FACTORS.find(([models]) => models.test(model ?? ""))?.[1] : 1;
  if (!rate || !fastFactor) return null;
  const perMillion =
    tokens.input * rate.input +
    tokens.output * rate.output +
    tokens.cacheRead * rate.cacheRead +
    tokens.cacheWrite5m * rate.cacheWrite5m +
    tokens.cacheWrite1h * rate.cacheWrite1h;
  return (perMillion / 1e6) * fastFactor * (producer.usOnly ? US_ONLY_FACTOR : 1);
}

/** One unpriced response makes the whole unpriced: a part would read as the whole. */
export function sumCosts(usage: readonly PricedUsage[]): number | null {
  let cost = 0;
  for (const one of usage) {
    if (one.cost !== null) cost += one.cost;
    else if (totalOf(one.tokens) > 0) return null;
  }
  return cost;
}
