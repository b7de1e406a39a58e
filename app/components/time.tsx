import { isoOf } from "../../lib/util";
import type { Column } from "./column";
import { formatTime } from "./dates";
import { Unmeasured } from "./figure";
import type { View } from "./view";

export function Time({ view, at, as = "moment" }: { view: View; at: number | null; as?: "moment" | "day" }) {
  if (at === null) return <Unmeasured why="Its record holds no time." />;
  return <time dateTime={new Date(at).toISOString()}>{formatTime(at, as, view.filter.zone)}</time>;
}

export const timeColumn = <Row,>(view: View, header: string, timeOf: (row: Row) => number | null): Column<Row> => ({
  header,
  value: (row) => isoOf(timeOf(row)),
  cell: (row) => <Time view={view} at={timeOf(row)} />,
});
