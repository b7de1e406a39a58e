import { type Item, settingKey } from "../../lib/model";
import type { Contribution } from "../../lib/reports/outcomes/outcomes";
import { itemsIn, stintsIn, wholeItem } from "../../lib/reports/outcomes/rows";
import { builderOf, hasEscape, isFinished } from "../../lib/reports/outcomes/stints";
import { countUnread } from "../../lib/reports/outcomes/unread";
import { formatCount, formatSetting } from "../../lib/text/format";
import { type Column, spendColumns } from "../components/column";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { Figure, Unmeasured } from "../components/figure";
import { ItemLink } from "../components/link";
import { SettingLabel } from "../components/setting";
import { timeColumn } from "../components/time";
import type { View } from "../components/view";
import { knownProposals } from "../proposals/picked";
import { trialItems } from "../trials/behind";
import { EscapeStatus, ItemStatus } from "./item-status";
import { matchesSearch } from "./list-controls";

export const SELECTIONS: { value: string; label: string; holds(row: Contribution): boolean }[] = [
  { value: "merged", label: "Merged", holds: ({ item }) => item.status === "merged" },
  { value: "finished", label: "Finished", holds: ({ item }) => isFinished(item) },
  { value: "open", label: "Open", holds: ({ item }) => item.status === "open" },
  { value: "abandoned", label: "Parked or dropped", holds: ({ item }) => ["parked", "dropped"].includes(item.status) },
  { value: "reworked", label: "With a fix round", holds: (row) => Boolean(row.fixRounds) },
  { value: "escaped", label: "With a confirmed escape", holds: (row) => hasEscape(row, "confirmed") },
  { value: "unread", label: "With a report that could not be read", holds: ({ item }) => countUnread(item) > 0 },
  {
    value: "unreviewed",
    label: "Finished, fix rounds unmeasured",
    holds: ({ item }) => isFinished(item) && item.fixRounds === null,
  },
  { value: "unchecked", label: "Escapes unmeasured", holds: ({ item }) => item.unchecked !== null },
];

/** A title taken from a launch's description may be little more than the id again. A direct item's is its name. */
export const ownTitleOf = ({ id, title, direct }: Item): string | null =>
  direct || (title?.includes(id) && title.length < id.length + 20) ? null : title;

/** With a seat and a setting, these are the very stints that make up that outcome row. */
function contributionsIn(view: View): Contribution[] {
  const { team, filter, query } = view;
  if (query.trial) return trialItems(view);
  if (query.proposal) return knownProposals(team, filter).find(({ id }) => id === query.proposal)?.counted ?? [];
  if (!query.setting) return itemsIn(team, filter).map((item) => wholeItem(item, filter));
  return stintsIn(team, filter).filter(({ first }) => settingKey(first) === query.setting);
}

const escapesOf = (row: Contribution) =>
  row.escapes.filter(({ status }) => status === "confirmed").length ||
  (row.item.status === "merged" && !row.item.unchecked ? 0 : null);

function EscapesCell({ row }: { row: Contribution }) {
  const status = (["confirmed", "suspected"] as const).find((one) => hasEscape(row, one));
  if (status) return <EscapeStatus status={status} />;
  return <Figure value={escapesOf(row)} why={row.item.unchecked ?? "Only a merged item can have an escape."} />;
}

export function itemList(view: View): { rows: Contribution[]; columns: Column<Contribution>[] } {
  const selection = SELECTIONS.find(({ value }) => value === view.query.show);
  const rows = contributionsIn(view)
    .filter(
      (row) =>
        (selection?.holds(row) ?? true) && matchesSearch(view, row.item.id, row.item.title, ...row.item.branches),
    )
    .sort((a, b) => (b.item.at ?? 0) - (a.item.at ?? 0));
  const columns: Column<Contribution>[] = [
    {
      header: "Item",
      value: ({ item }) => item.id,
      cell: ({ item }) => (
        <span className="block max-w-52 truncate text-soft lg:max-w-80">
          <span className="mr-1 text-ink">
            <ItemLink view={view} item={item} />
          </span>{" "}
          {ownTitleOf(item)}
        </span>
      ),
    },
    { header: "Title", value: ({ item }) => item.title, csvOnly: true },
    { header: "Project", value: ({ item }) => item.project.name, csvOnly: view.team.projects.length < 2 },
    { header: "Status", value: ({ item }) => item.status, cell: ({ item }) => <ItemStatus item={item} /> },
    { header: "Tier", value: ({ item }) => item.tier, why: "No record names its tier.", optional: true },
    {
      header: "Builder",
      hint: "The setting that began it.",
      optional: true,
      value({ item }) {
        const builder = builderOf(item);
        return builder ? formatSetting(builder) : null;
      },
      cell({ item }) {
        const builder = builderOf(item);
        return builder ? (
          <SettingLabel setting={builder} />
        ) : (
          <Unmeasured why="No builder is known to have begun it." />
        );
      },
    },
    timeColumn(view, "Last activity", ({ item }) => item.at),
    {
      header: "Lines",
      hint: "Code lines added.",
      value: ({ item }) => item.merge?.linesAdded ?? null,
      format: formatCount,
      why: WHY_UNMEASURED.lines,
      optional: true,
    },
    {
      header: "Fix rounds",
      hint: DEFINITIONS.fixRounds,
      value: (row) => row.fixRounds,
      format: formatCount,
      why: WHY_UNMEASURED.rounds,
      optional: true,
    },
    {
      header: "Escapes",
      hint: DEFINITIONS.escapes,
      value: escapesOf,
      format: formatCount,
      cell: (row) => <EscapesCell row={row} />,
    },
    ...spendColumns(rows, (row) => row),
  ];
  return { rows, columns };
}
