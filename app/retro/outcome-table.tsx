import { settingKey } from "../../lib/models/setting";
import type { Row } from "../../lib/outcomes/rows";
import { type FigureKey, outcomeFigures } from "../../lib/retro/columns";
import type { Column } from "../components/column";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { settingColumns } from "../components/setting-columns";
import { TableCard } from "../components/table";
import { inPeriod, type RetroProps } from "./in-period";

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
  return <TableCard title="Seat × model × effort" columns={columns} rows={rows} grouped />;
}
