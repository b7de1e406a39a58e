import type { Item, Team } from "../../lib/model";
import { itemJson } from "../../lib/reports/outcomes/json";
import { itemsIn, wholeItem } from "../../lib/reports/outcomes/rows";
import { builderOf } from "../../lib/reports/outcomes/stints";
import { countUnread } from "../../lib/reports/outcomes/unread";
import { formatCount, formatDollars, formatSetting, formatTokens } from "../../lib/text/format";
import { dayOf } from "../../lib/util";
import { limitOption, type ReportingOptions, reportingCommand } from "../options";
import { openTeam } from "../session";
import { notesOn, nothingFound } from "../terminal/notes";
import { type Column, figure, latestTable } from "../terminal/table";
import { print, printJson } from "../terminal/text";

function builtOn(item: Item): string | null {
  const builder = builderOf(item);
  return builder ? formatSetting(builder) : null;
}

function escapesOf({ escapes, status, unchecked }: Item): string | null {
  if (escapes.length) return escapes.map((one) => `${one.kind} (${one.status})`).join(", ");
  if (status !== "merged") return "";
  return unchecked === null ? "none found" : null;
}

const columnsFor = ({ projects }: Team, zone: string | undefined): Column<Item>[] => [
  { title: "Day", cell: ({ at }) => (at === null ? null : dayOf(at, zone)) },
  { title: "Project", cell: ({ project }) => (projects.length > 1 ? project.name : "") },
  { title: "Item", cell: ({ id }) => id },
  { title: "Tier", cell: ({ tier }) => tier },
  { title: "Status", cell: ({ status }) => status },
  { title: "Built on", cell: builtOn },
  figure("Fix rounds", ({ fixRounds }) => formatCount(fixRounds)),
  { title: "Unread reports", cell: (item) => String(countUnread(item) || "") },
  figure("Tokens", (item) => formatTokens(wholeItem(item).tokens)),
  figure("Cost", (item) => formatDollars(wholeItem(item).cost)),
  { title: "Escapes", cell: escapesOf },
];

export const itemsCommand = reportingCommand("items", "Each item, with its status, fix rounds and escapes")
  .addOption(limitOption())
  .option("--json", "print one JSON value")
  .action(async (options: ReportingOptions & { limit: number }) => {
    const { team, filter } = await openTeam(options);
    const items = itemsIn(team, filter);
    if (options.json) return printJson(items.map(itemJson));
    print(
      items.length ? latestTable(items, columnsFor(team, filter.zone), options.limit) : nothingFound("items", team),
      notesOn(team),
    );
  });
