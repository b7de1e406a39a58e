import {
  isLinked,
  isMeasured,
  isSubagent,
  itemIdsOf,
  itemNamed,
  type Launch,
  type Part,
  settingKey,
  TOKEN_CLASSES,
  totalOf,
} from "../../lib/model";
import { launchSpends, type Spend } from "../../lib/reports/outcomes/spending";
import { formatCount } from "../../lib/text/format";
import { TOKEN_SERIES } from "../charts/legend";
import { type Column, spendColumns } from "../components/column";
import { ItemsOfLaunch, Link } from "../components/link";
import { settingColumns } from "../components/setting";
import { timeColumn } from "../components/time";
import type { View } from "../components/view";
import { matchesSearch } from "../items/list-controls";
import { trialParts } from "../trials/behind";

export const SELECTIONS: { value: string; label: string; holds(launch: Launch): boolean }[] = [
  { value: "unlinked", label: "Subagents with no item", holds: (launch) => isSubagent(launch) && !isLinked(launch) },
  { value: "unmeasured", label: "With no transcript", holds: ({ tokens }) => !tokens },
  { value: "unpriced", label: "Unpriced", holds: ({ tokens, cost }) => tokens !== null && cost === null },
  { value: "no-setting", label: "With no known setting", holds: (launch) => isSubagent(launch) && !isMeasured(launch) },
  { value: "lower-bound", label: "Output is a lower bound", holds: (launch) => launch.outputIsLowerBound },
  { value: "several", label: "With several items", holds: (launch) => itemIdsOf(launch).length > 1 },
  { value: "mixed", label: "On several settings", holds: ({ mixed }) => mixed },
];

export const nameOf = (launch: Launch): string => launch.description ?? `${launch.seat} ${launch.agentId.slice(0, 8)}`;

export function launchList(view: View): { rows: Spend<Launch>[]; columns: Column<Spend<Launch>>[] } {
  const { team, filter, query } = view;
  const keys = new Set(view.all("key"));
  const selection = SELECTIONS.find(({ value }) => value === query.show);
  const itemsInWords = (launch: Launch) =>
    itemIdsOf(launch).flatMap((id) => [id, itemNamed(team, launch.project, id)?.title ?? null]);
  const isWanted = (launch: Launch) =>
    (!keys.size || keys.has(launch.key)) &&
    (selection?.holds(launch) ?? true) &&
    matchesSearch(view, launch.description, launch.agentId, launch.branch, ...itemsInWords(launch));
  const ofTrial = query.trial ? new Set(trialParts(view)) : undefined;
  const isCounted = (part: Part) =>
    (!query.setting || settingKey(part) === query.setting) && (ofTrial?.has(part) ?? true);
  const rows = launchSpends(team, filter, isCounted)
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
      ({ launch }) => launch.parts.find((part) => settingKey(part) === query.setting) ?? launch,
      ({ launch }) => launch.effortFrom === "ledger",
    ),
    {
      header: "Item",
      optional: true,
      value: ({ launch }) => itemIdsOf(launch).join(" ") || null,
      cell: ({ launch }) => <ItemsOfLaunch view={view} launch={launch} />,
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
