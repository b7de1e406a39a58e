import type { Budget, Limited, SeatBudget } from "../../lib/reports/budget/budget";
import { confidenceOf, type GateYield } from "../../lib/reports/budget/gate-yield";
import { formatCount, formatDollars, formatPercent, formatSetting, formatTokens, plural } from "../../lib/text/format";
import { section } from "./audit";
import { type Column, figure, formatItemsOf, table } from "./table";

const SEATS: Column<SeatBudget>[] = [
  { title: "Seat", cell: ({ seat }) => seat },
  figure("Turns", ({ medianTurns }) => formatCount(medianTurns)),
  figure("Most", ({ mostTurns }) => formatCount(mostTurns)),
  figure("Processed", ({ processed }) => formatTokens(processed)),
  figure("Share", ({ share }) => formatPercent(share)),
  figure("Per turn", ({ contextPerTurn }) => formatTokens(contextPerTurn)),
  figure("Start", ({ startContext }) => formatTokens(startContext)),
  figure("Cached", ({ cacheShare }) => formatPercent(cacheShare)),
  figure("Over window", ({ overWindow }) => formatCount(overWindow?.length ?? null)),
  figure("Cap", ({ cap }) => formatCount(cap)),
  figure("Over cap", ({ overCap }) => formatCount(overCap?.length ?? null)),
  figure("Suggested cap", ({ suggestedCap }) => formatCount(suggestedCap?.turns ?? null)),
];

const LAUNCHES: Column<Limited>[] = [
  { title: "Costliest launches", cell: ({ launch }) => launch.agentId },
  { title: "Seat", cell: ({ launch }) => launch.seat },
  { title: "Item", cell: ({ launch }) => formatItemsOf(launch) },
  figure("Turns", ({ turns }) => formatCount(turns)),
  figure("Processed", ({ processed }) => formatTokens(processed)),
  figure("Cost", ({ launch }) => formatDollars(launch.cost)),
];

export function budgetLines({ seats, costliest, unmeasured }: Budget): string[] {
  const tables = seats.length ? ["", ...table(seats, SEATS), "", ...table(costliest, LAUNCHES)] : [];
  const leftOut = unmeasured
    ? [`Left out: ${plural(unmeasured, "launch", "launches")} with no turns in a transcript.`]
    : [];
  return section("TOKEN BUDGET", [...tables, ...leftOut]);
}

const GATES: Column<GateYield>[] = [
  { title: "Gate", cell: ({ seat }) => seat },
  { title: "Setting", cell: formatSetting },
  figure("Items", ({ reviewed }) => formatCount(reviewed)),
  figure("Blockers", ({ blockingFindings }) => formatCount(blockingFindings)),
  figure("Alone", ({ soleBlockers }) => formatCount(soleBlockers)),
  figure("Tokens each", ({ tokensPerBlocker }) => formatTokens(tokensPerBlocker)),
  figure("Ledger tokens each", (gate) =>
    formatTokens(gate.tokensPerBlocker === null ? gate.ledgerTokensPerBlocker : null),
  ),
  figure("Passed", ({ passed }) => formatCount(passed)),
  figure("Escaped", ({ escapes }) => formatCount(escapes)),
  { title: "Escaped, by its confidence", cell: confidenceOf },
];

export const gateYieldLines = (gates: GateYield[]): string[] =>
  section("GATE YIELD", gates.length ? ["", ...table(gates, GATES)] : []);
