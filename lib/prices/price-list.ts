import type { OwnPrice } from "../config";
import type { Usage } from "../usage/response";
import { contextOf, type Tokens } from "../usage/tokens";

/** A rate can change where one response's context passes any of these sizes. */
export const BAND_EDGES = [100_000, 128_000, 199_999, 200_000, 272_000];

export function bandOf(context: number): number {
  let band = 0;
  while (context > (BAND_EDGES[band] ?? Number.POSITIVE_INFINITY)) band++;
  return band;
}

/** A model's dollars per million tokens of each class, for each band, from a date on. */
export interface Rates {
  from: number;
  bands: Tokens[];
}

/** By normalised model id, oldest rates first. No rates: the model is unpriced. */
export type PriceList = Map<string, Rates[]>;

const FAST_FACTORS: [RegExp, number][] = [
  [/^claude-opus-4-[67]$/, 6],
  [/^claude-(opus-(4-8|5|5-5)|(fable|mythos)-5-2)$/, 2],
];
const US_ONLY_FACTOR = 1.1;

export function withOwnPrices(list: PriceList, own: Record<string, OwnPrice>): PriceList {
  const prices = new Map(list);
  for (const [model, price] of Object.entries(own)) {
    const { input, output, cacheRead = input, cacheWrite5m = input, cacheWrite1h = cacheWrite5m } = price;
    prices.set(model, [{ from: 0, bands: [{ input, output, cacheRead, cacheWrite5m, cacheWrite1h }] }]);
  }
  return prices;
}

/** List price in dollars on the usage's date, or null where it is not known. */
export function costOf(usage: Usage, model: string | null, prices: PriceList): number | null {
  const { lane, tokens } = usage;
  const bands = model ? prices.get(model)?.findLast((rates) => rates.from <= usage.at)?.bands : undefined;
  const context = lane.kind === "turn" ? contextOf(tokens) / (usage.requests || 1) : usage.peakContext;
  const rate = bands?.[bandOf(context)] ?? bands?.at(-1);
  const fastFactor = lane.fast ? FAST_FACTORS.find(([models]) => models.test(model ?? ""))?.[1] : 1;
  if (!rate || !fastFactor) return null;
  const perMillion =
    tokens.input * rate.input +
    tokens.output * rate.output +
    tokens.cacheRead * rate.cacheRead +
    tokens.cacheWrite5m * rate.cacheWrite5m +
    tokens.cacheWrite1h * rate.cacheWrite1h;
  return (perMillion / 1e6) * fastFactor * (lane.usOnly ? US_ONLY_FACTOR : 1);
}
