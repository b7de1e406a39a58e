import { type Launch, totalOf } from "../../lib/model";
import { launchJson } from "../../lib/reports/outcomes/json";
import { launchSpends, type Spend } from "../../lib/reports/outcomes/spending";
import { formatCount, formatDollars, formatModel, formatTokens } from "../../lib/text/format";
import { dayOf } from "../../lib/util";
import { limitOption, type ReportingOptions, reportingCommand } from "../options";
import { openTeam } from "../session";
import { notesOn, nothingFound } from "../terminal/notes";
import { type Column, figure, formatItemsOf, latestTable } from "../terminal/table";
import { print, printJson } from "../terminal/text";

const columnsIn = (zone: string | undefined): Column<Spend<Launch>>[] => [
  { title: "Day", cell: ({ launch }) => (launch.at === null ? null : dayOf(launch.at, zone)) },
  { title: "Agent", cell: ({ launch }) => launch.agentId },
  { title: "Seat", cell: ({ launch }) => launch.seat },
  {
    title: "Model",
    cell: ({ launch }) => launch.model && formatModel(launch.model) + (launch.mixed ? " (mixed)" : ""),
  },
  {
    title: "Effort",
    cell: ({ launch }) => launch.effort && launch.effort + (launch.effortFrom === "ledger" ? " (requested)" : ""),
  },
  { title: "Item", cell: ({ launch }) => formatItemsOf(launch) },
  { title: "Linked by", cell: ({ launch }) => launch.linkedBy },
  figure("Runs", ({ launch }) => formatCount(launch.runCount)),
  figure(
    "Tokens",
    ({ launch, tokens }) => (launch.outputIsLowerBound ? "≥" : "") + formatTokens(tokens && totalOf(tokens)),
  ),
  figure("Cost", ({ cost }) => formatDollars(cost)),
  figure("Ledger tokens", ({ tokens, ledgerTokens }) => (tokens ? "" : formatTokens(ledgerTokens))),
];

export const launchesCommand = reportingCommand(
  "launches",
  "Each subagent and session, with its setting, item and tokens",
)
  .addOption(limitOption())
  .option("--json", "print one JSON value")
  .action(async (options: ReportingOptions & { limit: number }) => {
    const { team, filter } = await openTeam(options);
    const spends = launchSpends(team, filter);
    if (options.json) return printJson(spends.map(launchJson));
    print(
      spends.length ? latestTable(spends, columnsIn(filter.zone), options.limit) : nothingFound("launches", team),
      notesOn(team),
    );
  });
