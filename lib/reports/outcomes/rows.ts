import {
  effortRank,
  type Filter,
  familyOf,
  type Item,
  isSubagent,
  itemNamed,
  matchesItem,
  matchesLaunch,
  NO_FILTER,
  type Part,
  type Role,
  type Setting,
  type Team,
} from "../../model";
import { compareText, getOrCreate, isWithin, sumBy, sumMeasured } from "../../util";
import { type Contribution, type Outcomes, sumOutcomes } from "./outcomes";
import { countLaunches, partSpends, type Spend, type Spending, sumSpends } from "./spending";
import { type Stint, spendOf, stintsOf } from "./stints";

export interface Row extends Setting, Spending, Outcomes {
  seat: string;
  role: Role;
  /** Null unless the rows are split by tier. */
  tier: string | null;
  /** Some of its efforts are known only from the ledger, which records what was requested. */
  effortIsRequested: boolean;
  stints: Stint[];
}

const ROLE_ORDER: Role[] = ["builder", "gate", "other"];

/** The items that count in the filter's period: each on the day it finished, with its whole history. */
export const itemsIn = (team: Team, filter: Filter): Item[] =>
  team.items.filter((item) => isWithin(item.at, filter.period) && matchesItem(item, filter));

export const stintsIn = (team: Team, filter: Filter): Stint[] =>
  itemsIn(team, filter)
    .flatMap(stintsOf)
    .filter((stint) => matchesLaunch(stint.first, filter));

/** Lowest first. */
export const compareSettings = (a: Setting, b: Setting): number =>
  (familyOf(a.model)?.rank ?? 9) - (familyOf(b.model)?.rank ?? 9) ||
  compareText(a.model ?? "~", b.model ?? "~") ||
  (effortRank(a.effort) ?? 9) - (effortRank(b.effort) ?? 9);

export function outcomeRows(team: Team, filter: Filter, { byTier = false } = {}): Row[] {
  const groups = new Map<string, { sample: Part; spends: Spend[]; stints: Stint[] }>();
  const groupOf = (launch: Part) =>
    getOrCreate(groups, `${launch.seat}\n${launch.model}\n${launch.effort}\n${byTier && launch.tier}`, () => ({
      sample: launch,
      spends: [],
      stints: [],
    }));
  for (const spend of partSpends(team, filter)) groupOf(spend.launch).spends.push(spend);
  for (const stint of stintsIn(team, filter)) groupOf(stint.first).stints.push(stint);
  const rows = [...groups.values()].map(({ sample, spends, stints }): Row => {
    const launches = [...spends.map((spend) => spend.launch), ...stints.map((stint) => stint.first)];
    return {
      seat: sample.seat,
      model: sample.model,
      effort: sample.effort,
      tier: byTier ? sample.tier : null,
      role: ROLE_ORDER.find((role) => [...launches, ...stints].some((one) => one.role === role)) ?? "other",
      effortIsRequested: launches.some((launch) => launch.effortFrom === "ledger"),
      ...sumSpends(spends),
      ...sumOutcomes(stints),
      stints,
    };
  });
  const seatOrder = (row: Row) =>
    ROLE_ORDER.findIndex((role) => rows.some((other) => other.seat === row.seat && other.role === role));
  const order = new Map(rows.map((row) => [row, seatOrder(row)]));
  return rows.sort(
    (a, b) =>
      (order.get(a) ?? 0) - (order.get(b) ?? 0) ||
      compareText(a.seat, b.seat) ||
      compareText(a.tier ?? "", b.tier ?? "") ||
      compareSettings(a, b),
  );
}

export interface Totals extends Spending, Outcomes {
  /** Subagents that belong to no item. */
  unlinkedLaunches: number;
  subagentLaunches: number;
  /** The dollars of `cost` that are on any item, and on a merged one. */
  linkedCost: number | null;
  mergedCost: number | null;
  skippedLines: number;
}

/** A whole item: all its rounds and escapes, and what its launches that match the filter spent. */
export function wholeItem(item: Item, filter: Filter = NO_FILTER): Contribution {
  const fixes = item.rounds.flatMap((round) => round.verdicts);
  const isByGates = item.verdicts.length > 0 && item.rounds.every(({ kind }) => kind === "gate");
  const isCounted = isByGates && fixes.every((fix) => fix.blocking !== null);
  const { tokens, cost, ledgerTokens } = spendOf(item.parts.filter((launch) => matchesLaunch(launch, filter)));
  return {
    item,
    fixRounds: item.fixRounds,
    blockingFindings: isCounted ? sumBy(fixes, (fix) => fix.blocking ?? 0) : null,
    escapes: item.escapes,
    tokens,
    cost,
    ledgerTokens,
  };
}

export function sumTotals(team: Team, filter: Filter): Totals {
  const spends = partSpends(team, filter);
  const costOn = (holds: (item: Item | undefined) => unknown) =>
    sumMeasured(
      spends,
      ({ launch, cost }) => cost && (holds(itemNamed(team, launch.project, launch.itemId)) ? cost : 0),
    );
  const subagents = spends.filter(({ launch }) => isSubagent(launch));
  return {
    ...sumSpends(spends),
    ...sumOutcomes(itemsIn(team, filter).map((item) => wholeItem(item, filter))),
    subagentLaunches: countLaunches(subagents),
    unlinkedLaunches: countLaunches(subagents) - countLaunches(subagents.filter(({ launch }) => launch.itemId)),
    linkedCost: costOn(Boolean),
    mergedCost: costOn((item) => item?.status === "merged"),
    skippedLines: sumBy(team.sources, (source) => source.skippedLines),
  };
}
