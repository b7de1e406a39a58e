import { settingKey } from "../../lib/model";
import type { Row, Totals } from "../../lib/reports/outcomes/rows";
import { type FigureKey, outcomeFigures } from "../../lib/reports/retro/columns";
import { formatCount, plural } from "../../lib/text/format";
import type { Column } from "../components/column";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { settingColumns } from "../components/setting";
import { TableCard } from "../components/table";
import { inPeriod, type RetroProps } from "./period";

/** The counts lead to their records. The figures beside them rest on the same ones. */
const BEHIND: Partial<Record<FigureKey, [path: string, show?: string]>> = {
  launches: ["/launches"],
  items: ["/items"],
  merged: ["/items", "merged"],
  fixRounds: ["/items", "reworked"],
  escapes: ["/items", "escaped"],
};

export const rowHref = (props: RetroProps, row: Row, path: string, show?: string): string =>
  inPeriod(props, path, { seat: row.seat, setting: settingKey(row), show });

function gapsOf(totals: Totals): string {
  const gaps = [
    [totals.items && totals.unlinkedLaunches, "linked to no item"],
    [totals.tokens && totals.unmeasuredLaunches, "with no transcript"],
    [totals.unpricedLaunches, "unpriced"],
    [totals.clientPricedLaunches, "priced from the client's own totals"],
    [totals.lowerBoundLaunches, "with output as a lower bound"],
  ] as const;
  const named = gaps.flatMap(([count, words]) => (count ? `${formatCount(count)} ${words}` : []));
  return named.length ? `Of ${plural(totals.launches, "launch", "launches")}: ${named.join(", ")}.` : "";
}

export function OutcomeTable(props: RetroProps) {
  const { rows } = props.retro;
  if (!rows.length) return null;
  const columns: Column<Row>[] = [
    { header: "Seat", value: (row) => row.seat, cell: (row) => <span className="font-medium">{row.seat}</span> },
    ...settingColumns<Row>(
      (row) => row,
      (row) => row.effortIsRequested,
    ),
    ...outcomeFigures(rows).map(({ key, isShown, ...figure }): Column<Row> => {
      const behind = BEHIND[key];
      const href = behind && ((row: Row) => rowHref(props, row, ...behind));
      return { ...figure, href, hint: DEFINITIONS[key], why: WHY_UNMEASURED[key], csvOnly: !isShown };
    }),
  ];
  return (
    <TableCard title="Seat × model × effort" note={gapsOf(props.retro.totals)} columns={columns} rows={rows} grouped />
  );
}
