import type { Filter, Item, Team } from "../../model";
import { matchesItem, totalOf } from "../../model";
import { formatCount, formatDollars, formatTokens, plural } from "../../text/format";
import { isPresent, isWithin, sumMeasured } from "../../util";
import type { Totals } from "../outcomes/rows";
import { itemsIn } from "../outcomes/rows";
import { isCompleted, isFinished } from "../outcomes/stints";

/** An escape counts on the day of its item, so the day on which it showed would read as clean. */
function lateEscapesInWords(team: Team, filter: Filter): string | null {
  const { period } = filter;
  const count = team.items.filter(
    (item) =>
      item.escapes.some(({ status, at }) => status === "confirmed" && isWithin(at, period)) &&
      !isWithin(item.at, period) &&
      matchesItem(item, filter),
  ).length;
  return count ? `${plural(count, "earlier item")} turned out to have escaped.` : null;
}

function spendInWords({ launches, tokens, cost, ledgerTokens, unpricedLaunches }: Totals): string {
  const count = plural(launches, "launch", "launches");
  if (!tokens)
    return ledgerTokens === null ? `${count} ran.` : `${count} used ${formatTokens(ledgerTokens)} ledger tokens.`;
  const price = cost === null ? "" : `, ${unpricedLaunches ? "at least " : ""}${formatDollars(cost)} at list price`;
  return `${count} used ${formatTokens(totalOf(tokens))} tokens${price}.`;
}

function outcomeInWords(
  { items, merged, completed, escapes, suspectedEscapes }: Totals,
  mergedRounds: number | null,
): string | null {
  if (!items) return null;
  if (!merged)
    return completed ? `${plural(completed, "item")} done, and none merged.` : "No item is recorded as completed.";
  const rounds =
    mergedRounds === null ? "" : ` after ${mergedRounds ? plural(mergedRounds, "fix round") : "no fix round"}`;
  const found = [
    escapes && `${formatCount(escapes)} with an escape`,
    suspectedEscapes && `${formatCount(suspectedEscapes)} suspected of ${escapes ? "one" : "an escape"}`,
    escapes === 0 && !suspectedEscapes && "with no escape found",
  ];
  return `${[`${plural(merged, "item")} merged${rounds}`, ...found].filter(Boolean).join(", ")}.`;
}

/** Their rounds and spending are in the means, which the merged items alone would not explain. */
function abandonedInWords(items: Item[]): string | null {
  const abandoned = items.filter((item) => isFinished(item) && !isCompleted(item));
  const rounds = sumMeasured(abandoned, ({ fixRounds }) => fixRounds);
  const after = rounds ? ` after ${plural(rounds, "fix round")}` : "";
  return abandoned.length ? `${plural(abandoned.length, "item was", "items were")} parked or dropped${after}.` : null;
}

/** The period in a few sentences, the answer first. */
export function summarisePeriod(team: Team, filter: Filter, totals: Totals): string[] {
  const items = itemsIn(team, filter);
  const mergedRounds = sumMeasured(items, ({ status, fixRounds }) => (status === "merged" ? fixRounds : null));
  const sentences = [
    outcomeInWords(totals, mergedRounds),
    lateEscapesInWords(team, filter),
    abandonedInWords(items),
    totals.launches ? spendInWords(totals) : null,
  ].filter(isPresent);
  return sentences.length ? sentences : ["Nothing was recorded."];
}
