import { MEASURES } from "../../lib/reports/compare/measure";
import type { Side } from "../../lib/reports/compare/side";
import type { Estimate } from "../../lib/stats/interval";
import { formatCount, formatMean, formatPercent } from "../../lib/text/format";
import { type Column, escapesColumn } from "../components/column";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { settingColumns } from "../components/setting";
import { TableCard } from "../components/table";
import { type CompareProps, EstimateFigure, itemsOfSide } from "./side";

function estimateColumns(
  estimateOf: (side: Side) => Estimate | null,
  column: { header: string; hint: string; why?: string; format(value: number): string },
): Column<Side>[] {
  return [
    {
      ...column,
      value: (side) => estimateOf(side)?.value ?? null,
      cell: (side) => <EstimateFigure estimate={estimateOf(side)} format={column.format} why={column.why} />,
    },
    ...(["low", "high"] as const).map((end) => ({
      header: `${column.header}, 95% ${end}`,
      value: (side: Side) => estimateOf(side)?.interval?.[end] ?? null,
      csvOnly: true,
    })),
  ];
}

export function SidesTable(props: CompareProps) {
  const { name, format } = MEASURES[props.comparison.measure];
  const perItem = `${props.comparison.measure}PerCompletedItem` as const;
  const href = (side: Side) => itemsOfSide(props, side);
  const spend = { format, why: WHY_UNMEASURED[perItem] };
  const columns: Column<Side>[] = [
    ...settingColumns<Side>(
      (side) => side.setting,
      (side) => side.effortIsRequested,
    ),
    { header: "Items", hint: DEFINITIONS.items, value: (side) => side.outcomes.items, format: formatCount, href },
    { header: "Merged", hint: DEFINITIONS.merged, value: (side) => side.outcomes.merged, format: formatCount },
    {
      header: "Median lines",
      hint: "Code lines added by the median item. Larger changes escape more often, so compare settings on like sizes.",
      value: (side) => side.medianLinesAdded,
      format: formatCount,
      why: WHY_UNMEASURED.lines,
    },
    ...estimateColumns((side) => side.own, { ...spend, header: `${name} of the seat`, hint: DEFINITIONS[perItem] }),
    ...estimateColumns((side) => side.whole, {
      ...spend,
      header: `${name} of the whole item`,
      hint: "What every seat spent on the same items. A cheap builder that sends each gate round twice is not cheap.",
    }),
    ...estimateColumns((side) => side.fixRounds, {
      header: "Fix rounds",
      hint: DEFINITIONS.fixRoundsPerItem,
      format: formatMean,
      why: WHY_UNMEASURED.fixRounds,
    }),
    { ...escapesColumn((side: Side) => side.outcomes), href: (side) => `${href(side)}&show=escaped` },
    ...estimateColumns((side) => side.escapeRate, {
      header: "Escape rate",
      hint: "The share of merged items with a confirmed escape, and its exact interval.",
      format: formatPercent,
      why: WHY_UNMEASURED.escapes,
    }),
  ];
  return (
    <TableCard
      title="Settings side by side"
      note="Per item, whatever its size, with 95% intervals. These are observations, with or without a coin."
      columns={columns}
      rows={props.comparison.sides}
    />
  );
}
