import {
  isLinked,
  isMeasured,
  isSubagent,
  itemNamed,
  type Launch,
  settingKey,
  TOKEN_CLASSES,
  totalOf,
} from "../../lib/model";
import { launchSpends, type Spend } from "../../lib/reports/outcomes/spending";
import { formatCount } from "../../lib/text/format";
import { TOKEN_SERIES } from "../charts/legend";
import { type Column, spendColumns } from "../components/column";
import { Unmeasured } from "../components/figure";
import { ItemLink, Link } from "../components/link";
import { settingColumns } from "../components/setting";
import { timeColumn } from "../components/time";
import type { View } from "../components/view";
import { matchesSearch } from "../items/list-controls";

export const SELECTIONS: { value: string; label: string; holds(launch: Launch): boolean }[] = [
  { value: "unlinked", label: "Subagents with no item", holds: (launch) => isSubagent(launch) && !isLinked(launch) },
  { value: "unmeasured", label: "With no transcript", holds: ({ tokens }) => !tokens },
  { value: "unpriced", label: "Unpriced", holds: ({ tokens, cost }) => tokens !== null && cost === null },
  { value: "no-setting", label: "With no known setting", holds: (launch) => isSubagent(launch) && !isMeasured(launch) },
  { value: "lower-bound", label: "Output is a lower bound", holds: (launch) => launch.outputIsLowerBound },
  { value: "mixed", label: "On several settings", holds: ({ mixed }) => mixed },
];

export const nameOf = (launch: Launch): string => launch.description ?? `${launch.seat} ${launch.agentId.slice(0, 8)}`;

export function launchList(view: View): { rows: Spend<Launch>[]; columns: Column<Spend<Launch>>[] } {
  const { team, filter, query } = view;
  const keys = new Set(view.all("key"));
  const selection = SELECTIONS.find(({ value }) => value === query.show);
  const isWanted = (launch: Launch) =>
    (!keys.size || keys.has(launch.key)) &&
    (!query.setting || settingKey(launch) === query.setting) &&
    (selection?.holds(launch) ?? true) &&
    matchesSearch(view, launch.description, launch.agentId, launch.branch, launch.itemId);
  const rows = launchSpends(team, filter)
    .filter(({ launch }) => isWanted(launch))
    .reverse();
  const columns: Column<Spend<Launch>>[] = [
    {
      header: "Launch",
      value: ({ launch }) => nameOf(launch),
      cell: ({ launch }) => (
        <Link
          href={view.href("/launch", { key: launch.key })}
          className="quiet-link block max-w-64 truncate font-medium"
        >
          {nameOf(launch)}
        </Link>
      ),
    },
    { header: "Agent", value: ({ launch }) => launch.agentId, csvOnly: true },
    { header: "Project", value: ({ launch }) => launch.project.name, csvOnly: team.projects.length < 2 },
    { header: "Seat", value: ({ launch }) => launch.seat },
    ...settingColumns<Spend<Launch>>(
      ({ launch }) => launch,
      ({ launch }) => launch.effortFrom === "ledger",
    ),
    {
      header: "Item",
      optional: true,
      value: ({ launch }) => launch.itemId,
      cell({ launch }) {
        const item = itemNamed(view.team, launch.project, launch.itemId);
        return item ? <ItemLink view={view} item={item} /> : <Unmeasured why="No record links it to an item." />;
      },
    },
    timeColumn(view, "Started", ({ launch }) => launch.at),
    { header: "Requests", value: (row) => row.requests, format: formatCount, optional: true },
    ...spendColumns(rows, (row) => ({ ...row, tokens: row.tokens && totalOf(row.tokens) })),
    ...TOKEN_CLASSES.map((name) => ({
      header: TOKEN_SERIES[name].name,
      value: ({ tokens }: Spend<Launch>) => tokens?.[name] ?? null,
      csvOnly: true,
    })),
  ];
  return { rows, columns };
}
