import {
  type Filter,
  type Launch,
  launchCount,
  matchesLaunch,
  noTokens,
  type Part,
  sumTokens,
  type Team,
  type Tokens,
} from "../../model";
import { costSourceOf, sumCosts } from "../../pricing/price-list";
import { isWithin, type Period, sumBy, sumMeasured } from "../../util";

/** What one launch, or one part of it, spent in a period. */
export interface Spend<Spender extends Part = Part> {
  launch: Spender;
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
  /** On a model that no list knows, so priced from the client's own costs. */
  clientPricedLaunches: number;
  lowerBoundLaunches: number;
}

export function spendWithin<Spender extends Part>(launch: Spender, period: Period | null): Spend<Spender> | null {
  const { requests, tokens, cost } = launch;
  if (!period) return { launch, requests, tokens, cost, ledgerTokens: launch.ledgerTokens };
  if (launch.at === null || launch.at >= period.to || (launch.end ?? launch.at) < period.from) return null;
  const usage = launch.usage.filter((one) => isWithin(one.at, period));
  // The ledger's count is cumulative, so all of it falls on the launch's end.
  const ledgerTokens = isWithin(launch.end ?? launch.at, period) ? launch.ledgerTokens : null;
  if (!usage.length && ledgerTokens === null && !isWithin(launch.at, period)) return null;
  if (!launch.tokens) return { launch, requests: null, tokens: null, cost: null, ledgerTokens };
  return {
    launch,
    requests: launch.requests === null ? null : sumBy(usage, (one) => one.requests),
    tokens: sumTokens(usage, (one) => one.tokens) ?? noTokens(),
    cost: sumCosts(usage),
    ledgerTokens,
  };
}

/** The launches that were at work in the filter's period, with what their matching parts spent in it. */
export const launchSpends = (team: Team, filter: Filter, isWanted = (_: Part) => true): Spend<Launch>[] =>
  team.launches.flatMap((launch) => {
    const parts = launch.parts.filter((part) => matchesLaunch(part, filter) && isWanted(part));
    if (parts.length === launch.parts.length) return spendWithin(launch, filter.period) ?? [];
    const spends = parts.flatMap((part) => spendWithin(part, filter.period) ?? []);
    const { tokens, cost, ledgerTokens } = sumSpends(spends);
    const requests = sumMeasured(spends, (spend) => spend.requests);
    return spends.length ? { launch, requests, tokens, cost, ledgerTokens } : [];
  });

/** The same by part, since a tier and a setting belong to the part. */
export const partSpends = (team: Team, filter: Filter): Spend[] =>
  team.parts.filter((part) => matchesLaunch(part, filter)).flatMap((part) => spendWithin(part, filter.period) ?? []);

/** Each launch counts once, however many of its parts are here. */
export const countLaunches = (spends: readonly Spend[]): number => launchCount(spends.map(({ launch }) => launch));

export function sumSpends(spends: readonly Spend[]): Spending {
  const measured = spends.filter((spend) => spend.tokens);
  return {
    launches: countLaunches(spends),
    tokens: sumTokens(measured, (spend) => spend.tokens),
    cost: sumMeasured(measured, (spend) => spend.cost),
    ledgerTokens: sumMeasured(spends, (spend) => spend.ledgerTokens),
    unmeasuredLaunches: countLaunches(spends.filter((spend) => !spend.tokens)),
    unpricedLaunches: countLaunches(measured.filter((spend) => spend.cost === null)),
    clientPricedLaunches: countLaunches(measured.filter((spend) => costSourceOf(spend.launch) === "client")),
    lowerBoundLaunches: countLaunches(measured.filter((spend) => spend.launch.outputIsLowerBound)),
  };
}
