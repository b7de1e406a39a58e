import {
  bandOf,
  contextOf,
  normaliseModel,
  type OwnPrice,
  type PricedUsage,
  type PriceList,
  type PriceSource,
  type Producer,
  type Rates,
  type RecordedLaunch,
  TOKEN_CLASSES,
  type Tokens,
  tokensBy,
  totalOf,
  type Usage,
  versionOf,
} from "../model";
import { findFirst } from "../util";
import listed from "./rates.json";

/** For a model with no list of fast rates. */
const FAST_FACTORS: [RegExp, number][] = [
  [/^claude-opus-4-[67]$/, 6],
  [/^claude-(opus-(4-8|5|5-[56])|(fable|mythos)-5-2)$/, 2],
  [/^gpt-6/, 2],
];
const US_ONLY_FACTOR = 1.1;
const SEARCH_DOLLARS = 0.01;

const toTokens = (rates: number[]): Tokens => tokensBy((name) => rates[TOKEN_CLASSES.indexOf(name)] ?? 0);

const LISTED: ReadonlyMap<string, Rates[]> = new Map(
  Object.entries(listed).map(([model, dated]) => [
    model,
    dated.map(({ from, bands }) => ({ from, bands: bands.map(toTokens), source: "list" })),
  ]),
);

const latestRate = (model: string) => LISTED.get(model)?.at(-1)?.bands[0];

/** The rates of the model, else of the last listed one whose name begins most like its own. A vendor keeps its ratios. */
export function ratesLike(model: string): Tokens | undefined {
  const words = model.split("-");
  const names = [...LISTED.keys()].filter((name) => !name.endsWith(" fast"));
  const starts = words.map((_, dropped) => `${words.slice(0, words.length - dropped).join("-")}-`);
  const isMainline = (name: string) => versionOf(name) !== undefined;
  const nearest = findFirst(starts, (start) => {
    const alike = names.filter((name) => `${name}-`.startsWith(start));
    return (
      alike.find((name) => `${name}-` === start && name !== words[0]) ?? alike.findLast(isMainline) ?? alike.at(-1)
    );
  });
  return nearest ? latestRate(nearest) : undefined;
}

/** A cache rate that is left out has the vendor's usual ratio to input. With no known vendor it stays unknown. */
function completeRates(model: string, price: OwnPrice): Tokens {
  const like = ratesLike(model);
  const usual = (name: keyof Tokens) => (like?.input ? (price.input * like[name]) / like.input : undefined);
  const unknown = (name: keyof Tokens) => (name === "cacheWrite1h" ? price.cacheWrite5m : undefined) ?? Number.NaN;
  return tokensBy((name) => price[name] ?? usual(name) ?? (price.input === 0 ? 0 : unknown(name)));
}

/** Claude's models are printed without their first word, and may be priced under that name. */
export const unabridgedName = (key: string): string => normaliseModel(`claude-${key}`) ?? key;

/** List prices, which `npm run prices` takes from genai-prices, with the user's own over them. */
export function priceList(own: Record<string, OwnPrice> = {}): PriceList {
  const prices: PriceList = new Map(LISTED);
  const unabridged = Object.entries(own).map(([key, price]) => [unabridgedName(key), price] as const);
  for (const [model, price] of [...unabridged, ...Object.entries(own)]) {
    const rate = completeRates(model, price);
    prices.set(model, [{ from: 0, bands: [rate], source: "config" }]);
    const [standard, fast] = [latestRate(model), latestRate(`${model} fast`)];
    if (!standard || !fast) continue;
    const fastRate = tokensBy((name) => (rate[name] * fast.input) / standard.input);
    prices.set(`${model} fast`, [{ from: 0, bands: [fastRate], source: "config" }]);
  }
  return prices;
}

/** NaN where a class that was used has no rate. */
export const dollarsFor = (tokens: Tokens, rate: Tokens): number =>
  ((tokens.input && tokens.input * rate.input) +
    (tokens.output && tokens.output * rate.output) +
    (tokens.cacheRead && tokens.cacheRead * rate.cacheRead) +
    (tokens.cacheWrite5m && tokens.cacheWrite5m * rate.cacheWrite5m) +
    (tokens.cacheWrite1h && tokens.cacheWrite1h * rate.cacheWrite1h)) /
  1e6;

export const regionFactor = ({ usOnly }: Producer): number => (usOnly ? US_ONLY_FACTOR : 1);

export const searchDollars = ({ searches = 0 }: { searches?: number }): number => searches * SEARCH_DOLLARS;

/** List price in dollars on the usage's date, or null where it is not known. */
export function priceUsage(usage: Usage, model: string | null, prices: PriceList): number | null {
  const { producer, tokens } = usage;
  const fastRates = producer.fast ? prices.get(`${model} fast`) : undefined;
  const bands = (fastRates ?? prices.get(model ?? ""))?.findLast((rates) => rates.from <= usage.at)?.bands;
  const context = producer.kind === "turn" ? contextOf(tokens) / (usage.requests || 1) : usage.peakContext;
  const rate = bands?.[bandOf(context)] ?? bands?.at(-1);
  const fastFactor = producer.fast && !fastRates ? FAST_FACTORS.find(([models]) => models.test(model ?? ""))?.[1] : 1;
  if (!rate || !fastFactor) return null;
  const cost = dollarsFor(tokens, rate) * fastFactor * regionFactor(producer) + searchDollars(usage);
  return Number.isNaN(cost) ? null : cost;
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

/** Where a cost's prices came from. Of several sources, the one furthest from the list. */
export function costSourceOf({ cost, usage }: Pick<RecordedLaunch, "cost" | "usage">): PriceSource | null {
  if (cost === null) return null;
  const isUsed = (source: PriceSource) => usage.some(({ costFrom }) => costFrom === source);
  return (["client", "config"] as const).find(isUsed) ?? "list";
}
