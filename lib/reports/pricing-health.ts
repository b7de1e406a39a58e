// What a reader must know of the prices behind the costs.

import { type ClientTotal, type Launch, type PricedUsage, type Team, totalOf } from "../model";
import { formatDollars, formatModel, formatPercent, plural } from "../text/format";
import { unique } from "../util";

const MOST_NAMED = 3;

const modelsOf = (launches: readonly Launch[], holds: (usage: PricedUsage) => boolean) =>
  unique(launches.flatMap(({ usage }) => usage.filter(holds).flatMap(({ model }) => model ?? [])));

/** What to write in the config file, for the models that have no price or only part of one. */
export function stepToPrice({ launches, prices }: Team): string {
  const models = modelsOf(launches, ({ cost, tokens }) => cost === null && totalOf(tokens) > 0);
  if (!models.length) return "Their records name no model, so no price can be given.";
  const tables = models.slice(0, MOST_NAMED).map((model) => `\`[prices.${JSON.stringify(model)}]\``);
  const lacksCacheRate = models.some((model) => prices.get(model)?.[0]?.source === "config");
  const rates = lacksCacheRate ? "cache rates too," : "dollars per million tokens";
  return `Give ${rates} under ${tables.join(", ")} in the config file.`;
}

/** The models that no list knows, and that are priced from the client's own costs. */
export const clientPricedModels = ({ launches }: Team): string[] =>
  modelsOf(launches, ({ costFrom }) => costFrom === "client");

export function clientPriceNotes(team: Team): string[] {
  const models = clientPricedModels(team).map(formatModel);
  if (!models.length) return [];
  return [`No list price is known for ${models.join(", ")}. The costs are taken from the client's own totals.`];
}

export function describeClientTotal({ sessions, cost, clientCost }: ClientTotal): string {
  const gap = formatPercent(Math.abs(cost / clientCost - 1), 1);
  const distance = gap === formatPercent(0, 1) ? "the same" : `${gap} ${cost > clientCost ? "more" : "less"}`;
  return (
    `The client's own total: ${formatDollars(clientCost)} for the ${plural(sessions, "session")} with one. ` +
    `Seatwise counts ${formatDollars(cost)}, which is ${distance}.`
  );
}
