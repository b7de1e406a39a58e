import type { Launch, Part } from "../../lib/model";
import { spendOf } from "../../lib/reports/outcomes/stints";
import { type Column, spendColumns } from "../components/column";
import { ItemOfPart } from "../components/link";
import { settingColumns } from "../components/setting";
import { TableCard } from "../components/table";
import { timeColumn } from "../components/time";
import type { View } from "../components/view";
import { LINKED_BY } from "./linked-by";

export function Parts({ view, launch }: { view: View; launch: Launch }) {
  const parts = [...launch.parts];
  const columns: Column<Part>[] = [
    { header: "Part", value: (part) => parts.indexOf(part) + 1 },
    { header: "Item", value: (part) => part.itemId, cell: (part) => <ItemOfPart view={view} part={part} /> },
    {
      header: "Linked by",
      value: ({ linkedBy }) => linkedBy && LINKED_BY[linkedBy],
      why: "No record links it to an item.",
    },
    ...settingColumns<Part>((part) => part),
    { header: "Role", value: (part) => part.role },
    timeColumn(view, "Started", (part) => part.at),
    timeColumn(view, "Ended", (part) => part.end),
    ...spendColumns(parts, (part) => spendOf([part])),
  ];
  const note = "Each is a run of its responses on one item, or on none. They add up to the launch.";
  return <TableCard title="Parts" note={note} columns={columns} rows={parts} />;
}
