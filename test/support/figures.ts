import { NO_FILTER } from "../../lib/model";
import { itemJson, launchJson, rowJson } from "../../lib/reports/outcomes/json";
import { outcomeRows, sumTotals } from "../../lib/reports/outcomes/rows";
import { launchSpends } from "../../lib/reports/outcomes/spending";
import { proposalJson } from "../../lib/reports/rule/json";
import { makeProposals } from "../../lib/reports/rule/proposals";

function rounded(key, value) {
  if (typeof value !== "number") return value;
  // JSON would turn it into null, which passes for "unmeasured".
  if (!Number.isFinite(value)) throw new Error(`The figure "${key}" is ${value}.`);
  return Number(value.toFixed(8));
}

/** As plain JSON. It throws at NaN or an infinity. */
export const finiteJson = (figures) => JSON.parse(JSON.stringify(figures, rounded));

/** All that `report`, `launches` and `items` print, with dollars rounded so that the order of a sum does not show. */
export function figuresOf(team) {
  const figures = {
    totals: sumTotals(team, NO_FILTER),
    rows: outcomeRows(team, NO_FILTER).map(rowJson),
    proposals: makeProposals(team, NO_FILTER).map(proposalJson),
    launches: launchSpends(team, NO_FILTER).map(launchJson),
    items: team.items.map(itemJson),
  };
  return finiteJson(figures);
}
