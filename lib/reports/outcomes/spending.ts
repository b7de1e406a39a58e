import { type Filter, type Launch, matchesLaunch, noTokens, sumTokens, type Team, type Tokens } from "../../model";
import { sumCosts } from "../../pricing/price-list";
import { isWithin, type Period, sumMeasured } from "../../util";

/** What one launch spent in a period. */
export interface LaunchSpend {
  launch: Launch;
  requests: number | null;
  tokens: Tokens | null;
  cost: number | null;
  ledgerTokens: number | null;
}

export interface Spending {
  launches: number;
  tokens: Tokens | null;
  /** Of the priced launches. */
  cost: number | null;
  ledgerTokens: number | null;
  unmeasuredLaunches: number;
  unpricedLaunches: number;
  lowerBoundLaunches: number;
}

function spendWithin(launch: Launch, period: Period): LaunchSpend | null {
  if (launch.at === null || launch.at >= period.to || (launch.end ?? launch.at) < period.from) return null;
  const usage = launch.usage.filter((one) => isWithin(one.at, period));
  // The ledger's count is cumulative, so all of it falls on the launch's end.
  const ledgerTokens = isWithin(launch.end ?? launch.at, period) ? launch.ledgerTokens : null;
  if (!usage.length && ledgerTokens === null && !isWithin(launch.at, period)) return null;
  if (!launch.tokens) return { launch, requests: null, tokens: null, cost: null, ledgerTokens };
  return {
    launch,
    requests: sumMeasured(usage, (one) => one.requests) ?? 0,
    tokens: sumTokens(usage, (one) => one.tokens) ?? noTokens(),
    cost: sumCosts(usage),
    ledgerTokens,
  };
}

/** The launches that were at work in the filter's period, with what they spent in it. */
export function launchSpends(team: Team, filter: Filter): LaunchSpend[] {
  const spends: LaunchSpend[] = [];
  for (const launch of team.launches) {
    if (!matchesLaunch(launch, filter)) continue;
    const { requests, tokens, cost, ledgerTokens } = launch;
    const spend = filter.period ? spendWithin(launch, filter.period) : { launch, requests, tokens, cost, ledgerTokens };
    if (spend) spends.push(spend);
  }
  return spends;
}

export function sumSpends(spends: LaunchSpend[]): Spending {
  const measured = spends.filter((spend) => spend.tokens);
  return {
    launches: spends.length,
    tokens: sumTokens(measured, (spend) => spend.tokens),
    cost: sumMeasured(measured, (spend) => spend.cost),
    ledgerTokens: sumMeasured(spends, (spend) => spend.ledgerTokens),
    unmeasuredLaunches: spends.length - measured.length,
    unpricedLaunches: measured.filter((spend) => spend.cost === null).length,
    lowerBoundLaunches: measured.filter((spend) => spend.launch.outputIsLowerBound).length,
  };
}
