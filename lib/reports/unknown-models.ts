// A misspelt model in the config is no error, since it may be next month's. But it silently matches nothing.

import { detailsOf, isAlias, normaliseModel, type Team } from "../model";
import { priceList, unabridgedName } from "../pricing/price-list";

export function unknownModelWarnings({ config, launches, prices }: Team): string[] {
  const { file, table, aliases } = config;
  const named = [
    ...table.map(({ seat, tier, model }) => ({ key: `table.${tier ? `"${seat} ${tier}"` : seat}`, model })),
    ...Object.entries(aliases).map(([name, model]) => ({ key: `aliases.${name}`, model })),
    ...Object.keys(config.prices).map((model) => ({ key: "prices", model })),
  ];
  if (!named.length) return [];
  const ran = new Set(launches.flatMap((launch) => [launch.model, ...launch.usage.map(({ model }) => model)]));
  const listed = priceList();
  return named.flatMap(({ key, model: spelt }) => {
    const model = normaliseModel(spelt, aliases);
    if (model === null || isAlias(model) || detailsOf(model) || listed.has(model)) return [];
    if (key === "prices" && (ran.has(unabridgedName(model)) || listed.has(unabridgedName(model)))) return [];
    // An alias renames what ran, so there only a price shows that the name is meant.
    const isInUse = key.startsWith("aliases.")
      ? prices.has(model)
      : ran.has(model) || ran.has(model.replace(/ fast$/, ""));
    return isInUse
      ? []
      : `${file}: ${key} names the model "${spelt}", which neither Seatwise nor any record knows. Is it misspelt?`;
  });
}
