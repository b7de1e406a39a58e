import type { Launch } from "../../lib/model";
import { itemNamed } from "../../lib/model";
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

export const itemColumn = <Row,>(
  view: View,
  linkedOf: (row: Row) => Pick<Launch, "project" | "itemId">,
): Column<Row> => ({
  header: "Item",
  value: (row) => linkedOf(row).itemId,
  cell(row) {
    const { project, itemId } = linkedOf(row);
    const item = itemNamed(view.team, project, itemId);
    return item ? <ItemLink view={view} item={item} /> : <span className="text-soft">none</span>;
  },
  optional: true,
});
