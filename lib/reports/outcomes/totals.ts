import { type Filter, matchesLaunch, NO_FILTER } from "../../model/filter";
import type { Item } from "../../model/item";
import { isSubagent } from "../../model/launch";
import type { Team } from "../../model/team";
import { sumBy } from "../../util/collections";
import { type Contribution, type Outcomes, outcomesOf } from "./outcomes";
import { itemsIn } from "./rows";
import { launchSpends, type Spending, spendingOf } from "./spending";
import { spendOf } from "./stints";

export interface Totals extends Spending, Outcomes {
  /** Subagents that belong to no item. */
  unlinkedLaunches: number;
  subagentLaunches: number;
  skippedLines: number;
}

/** A whole item: all its rounds and escapes, and what its launches that match the filter spent. */
export function wholeItem(item: Item, filter: Filter = NO_FILTER): Contribution {
  const fixes = item.rounds.flatMap((round) => round.verdicts);
  const isCounted = item.fixRounds !== null && fixes.every((fix) => fix.blocking !== null);
  const { tokens, cost, ledgerTokens } = spendOf(item.launches.filter((launch) => matchesLaunch(launch, filter)));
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

export function totalsOf(team: Team, filter: Filter): Totals {
  const spends = launchSpends(team, filter);
  const subagents = spends.filter(({ launch }) => isSubagent(launch));
  return {
    ...spendingOf(spends),
    ...outcomesOf(itemsIn(team, filter).map((item) => wholeItem(item, filter))),
    subagentLaunches: subagents.length,
    unlinkedLaunches: subagents.filter(({ launch }) => !launch.itemId).length,
    skippedLines: sumBy(team.sources, (source) => source.skippedLines),
  };
}
