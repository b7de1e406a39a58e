// Prices for the models that no list knows, from the client's own costs.

import { type PriceList, type Tokens, tokensBy, totalOf, type Usage } from "../../model";
import { type Bill, fitRates } from "../../pricing/fit-rates";
import { dollarsFor, ratesLike, regionFactor, searchDollars } from "../../pricing/price-list";
import { groupBy, sumBy } from "../../util";
import type { ModelNamer } from "../launches/setting";
import type { ClientCount } from "./client-counts";

/** Only to share a session's cost among its responses: their sum is the client's whatever this is. */
const ASSUMED_FAST_FACTOR = 2;

/** What one session paid for one model's tokens, and the usage that it paid for. */
interface SessionBill extends Bill {
  model: string;
  usage: Usage[];
}

export function billsOf({ models, seen }: ClientCount, nameModel: ModelNamer): SessionBill[] {
  return models.flatMap((count) => {
    const { model, tokens, cost } = count;
    const dollars = (cost ?? 0) - searchDollars(count);
    if (dollars <= 0 || totalOf(tokens) === 0) return [];
    return { model, tokens, dollars, usage: seen.filter(({ producer }) => nameModel(producer.model) === model) };
  });
}

const isStandard = ({ usage }: SessionBill) => usage.every(({ producer }) => !producer.fast && !producer.usOnly);

function shareOut({ tokens, dollars, usage }: SessionBill, rate: Tokens): [Usage, number][] {
  const weightOf = ({ tokens, producer }: Usage) =>
    dollarsFor(tokens, rate) * (producer.fast ? ASSUMED_FAST_FACTOR : 1) * regionFactor(producer);
  // The client's count lacks any run that crashed, and the responses do not.
  const coverage = sumBy(usage, (one) => dollarsFor(one.tokens, rate)) / dollarsFor(tokens, rate);
  const scale = (dollars * coverage) / (sumBy(usage, weightOf) || 1);
  return usage.map((one) => [one, weightOf(one) * scale + searchDollars(one)]);
}

export interface LearnedPrices {
  /** For usage that the client has not billed yet, as in a session that is still running. */
  readonly rates: PriceList;
  /** The client's own cost, shared among the usage that it billed. */
  readonly costs: ReadonlyMap<Usage, number>;
}

export function learnPrices(bills: readonly SessionBill[], known: PriceList): LearnedPrices {
  const [rates, costs]: [PriceList, Map<Usage, number>] = [new Map(), new Map()];
  for (const [model, own] of groupBy(bills, (bill) => bill.model)) {
    if (known.has(model)) continue;
    const like = ratesLike(model) ?? ratesLike("claude") ?? tokensBy(() => 1);
    const standard = own.filter(isStandard);
    const rate = standard.length ? fitRates(standard, like) : like;
    if (standard.length) rates.set(model, [{ from: 0, bands: [rate], source: "client" }]);
    for (const [usage, cost] of own.flatMap((bill) => shareOut(bill, rate))) costs.set(usage, cost);
  }
  return { rates, costs };
}
