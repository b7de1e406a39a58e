import { type Filter, type Team, totalOf } from "../../lib/model";
import { rowJson } from "../../lib/reports/outcomes/json";
import { shareOutCost } from "../../lib/reports/outcomes/linkage";
import { outcomeRows, type Row, sumTotals, type Totals } from "../../lib/reports/outcomes/rows";
import { proposalJson } from "../../lib/reports/rule/json";
import { makeProposals } from "../../lib/reports/rule/proposals";
import {
  formatCount,
  formatDollars,
  formatMean,
  formatModel,
  formatTokens,
  plural,
  UNMEASURED,
} from "../../lib/text/format";
import { type ReportingOptions, reportingCommand } from "../options";
import { printFromTeam } from "../session";
import { linkageLines } from "../terminal/linkage";
import { notesOn, nothingFound } from "../terminal/notes";
import { proposalLines } from "../terminal/proposals";
import { type Column, figure, table } from "../terminal/table";
import { jsonText } from "../terminal/text";

const escapesOf = ({ escapes, suspectedEscapes }: Row) =>
  formatCount(escapes) + (suspectedEscapes ? ` +${suspectedEscapes}?` : "");

const columnsFor = (totals: Totals): Column<Row>[] => [
  { title: "Seat", cell: (row) => row.seat },
  { title: "Tier", cell: (row) => row.tier },
  { title: "Model", cell: (row) => row.model && formatModel(row.model) },
  { title: "Effort", cell: (row) => row.effort && row.effort + (row.effortIsRequested ? "*" : "") },
  figure("Launches", (row) => formatCount(row.launches)),
  figure("Tokens", (row) => formatTokens(row.tokens && totalOf(row.tokens))),
  figure("Cost", (row) => formatDollars(row.cost)),
  ...(totals.items
    ? [figure<Row>("Items", (row) => formatCount(row.items)), figure<Row>("Merged", (row) => formatCount(row.merged))]
    : []),
  figure(
    "Rounds/item",
    (row) => (row.fixRoundsAreLowerBound && row.fixRoundsPerItem ? "≥" : "") + formatMean(row.fixRoundsPerItem),
  ),
  figure("Escapes", escapesOf),
  figure("Tokens/item", (row) => formatTokens(row.tokensPerCompletedItem)),
  figure("Cost/item", (row) => formatDollars(row.costPerCompletedItem)),
  figure("Ledger tokens/item", (row) =>
    totals.unmeasuredLaunches ? formatTokens(row.ledgerTokensPerCompletedItem) : null,
  ),
];

function headline(totals: Totals): string {
  const { tokens, cost, ledgerTokens, fixRounds, escapes, suspectedEscapes, unpricedLaunches } = totals;
  const parts = [
    plural(totals.launches, "launch", "launches"),
    tokens
      ? `${formatTokens(totalOf(tokens))} tokens`
      : ledgerTokens !== null && `${formatTokens(ledgerTokens)} ledger tokens`,
    cost !== null && `${formatDollars(cost)} at list price${unpricedLaunches ? ` (${unpricedLaunches} unpriced)` : ""}`,
    totals.items > 0 && `${plural(totals.items, "item")}, ${formatCount(totals.merged)} merged`,
    fixRounds !== null && `${totals.fixRoundsAreLowerBound ? "at least " : ""}${plural(fixRounds, "fix round")}`,
    totals.merged > 0 && (escapes === null ? "escapes unmeasured" : `${formatCount(escapes)} escaped`),
    suspectedEscapes > 0 && `${formatCount(suspectedEscapes)} suspected`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function legend(rows: Row[], totals: Totals): string {
  const parts = [
    `${UNMEASURED} unmeasured`,
    rows.some((row) => row.effortIsRequested) && "* the effort requested in the ledger",
    rows.some((row) => row.suspectedEscapes) && "+n? suspected, awaiting a ruling",
    totals.fixRoundsAreLowerBound && "≥ reviews by people and bots do not all leave a trace",
    totals.unlinkedLaunches > 0 &&
      `${formatCount(totals.unlinkedLaunches)} of ${plural(totals.subagentLaunches, "subagent")} linked to no item`,
    totals.lowerBoundLaunches > 0 &&
      `output is a lower bound in ${plural(totals.lowerBoundLaunches, "launch", "launches")}`,
  ];
  return parts.filter(Boolean).join("   ");
}

type ReportOptions = ReportingOptions & { byTier?: boolean };

function reportLines(team: Team, filter: Filter, options: ReportOptions): string[] {
  const [totals, rows, proposals] = [
    sumTotals(team, filter),
    outcomeRows(team, filter, options),
    makeProposals(team, filter),
  ];
  const spending = shareOutCost(team, filter);
  if (options.json)
    return [jsonText({ totals, rows: rows.map(rowJson), proposals: proposals.map(proposalJson), spending })];
  if (!rows.length) return [nothingFound("launches", team), ...notesOn(team)];
  return [
    headline(totals),
    "",
    table(rows, columnsFor(totals)),
    "",
    legend(rows, totals),
    "",
    linkageLines(spending),
    proposalLines(proposals),
    notesOn(team),
  ].flat();
}

export const reportCommand = reportingCommand(
  "report",
  "Outcomes by seat, model and effort, and proposed table changes",
)
  .option("--by-tier", "split each row by tier")
  .option("--json", "print one JSON value")
  .action((options: ReportOptions) =>
    printFromTeam("report", options, (team, filter) => reportLines(team, filter, options)),
  );
