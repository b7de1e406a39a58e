import type { Item, Launch } from "../../lib/model/team";
import type { Column } from "../components/column";
import { ItemLink } from "../components/link";
import type { View } from "../components/view";

export const launchColumn = <Row,>(view: View, launchOf: (row: Row) => Launch | null): Column<Row> => ({
  header: "Launch",
  value: (row) => launchOf(row)?.seat ?? null,
  href: (row) => view.href("/launch", { key: launchOf(row)?.key }),
  why: "It is about no single launch.",
  optional: true,
});

export const itemColumn = <Row,>(view: View, itemOf: (row: Row) => Item | null): Column<Row> => ({
  header: "Item",
  value: (row) => itemOf(row)?.id ?? null,
  cell(row) {
    const item = itemOf(row);
    return item ? <ItemLink view={view} item={item} /> : <span className="text-soft">none</span>;
  },
  optional: true,
});
