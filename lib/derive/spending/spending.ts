// What each launch used and what that cost, with the client's own counts filling the gaps.

import type { ClientTotal, Config, PricedUsage, PriceList, Usage } from "../../model";
import { priceList, priceUsage, sumCosts } from "../../pricing/price-list";
import { groupBy, sumBy } from "../../util";
import type { JoinedLaunch } from "../launches/join";
import { modelNamer } from "../launches/setting";
import { type ClientCount, findClientCounts } from "./client-counts";
import { billsOf, learnPrices } from "./learned-prices";
import { launchFor, unlistedUsage } from "./unlisted";

export interface PricedLaunches {
  /** The launches given, and those that hold what only the client counted. */
  readonly usages: ReadonlyMap<JoinedLaunch, PricedUsage[]>;
  readonly prices: PriceList;
  readonly clientTotal: ClientTotal | null;
}

function compareCosts(counts: readonly ClientCount[], price: (usage: Usage) => PricedUsage): ClientTotal | null {
  const pairs = counts.flatMap(({ models, seen }) => {
    const cost = sumCosts(seen.map(price));
    if (cost === null || models.some((one) => one.cost === null)) return [];
    return { cost, clientCost: sumBy(models, (one) => one.cost ?? 0) };
  });
  const [cost, clientCost] = [sumBy(pairs, (pair) => pair.cost), sumBy(pairs, (pair) => pair.clientCost)];
  return clientCost > 0 ? { sessions: pairs.length, clientCost, cost } : null;
}

export function priceLaunches(recorded: ReadonlyMap<JoinedLaunch, readonly Usage[]>, config: Config): PricedLaunches {
  const nameModel = modelNamer(config);
  const usages = new Map(recorded);
  const counts = findClientCounts(recorded, nameModel).map((count) => {
    const unlisted = unlistedUsage(count, nameModel);
    for (const own of groupBy(unlisted, ({ producer }) => producer.model).values())
      usages.set(launchFor(count, own), own);
    return { ...count, seen: [...count.seen, ...unlisted] };
  });
  const known = priceList(config.prices);
  const learned = learnPrices(
    counts.flatMap((count) => billsOf(count, nameModel)),
    known,
  );
  const prices = new Map([...known, ...learned.rates]);

  function price(usage: Usage): PricedUsage {
    const model = nameModel(usage.producer.model);
    const cost = learned.costs.get(usage) ?? priceUsage(usage, model, prices);
    const costFrom = cost === null ? null : (prices.get(model ?? "")?.[0]?.source ?? "client");
    return { model, cost, costFrom, ...usage };
  }
  return {
    usages: new Map([...usages].map(([launch, usage]) => [launch, usage.map(price)])),
    prices,
    clientTotal: compareCosts(counts, price),
  };
}
