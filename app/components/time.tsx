import { getOrCreate, isoOf } from "../../lib/util";
import type { Column } from "./column";
import { Unmeasured } from "./figure";
import type { View } from "./view";

const STYLES = {
  day: { day: "numeric", month: "short", year: "numeric" },
  shortDay: { day: "numeric", month: "short" },
  longDay: { weekday: "long", day: "numeric", month: "long", year: "numeric" },
  moment: { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
} as const;

type Style = keyof typeof STYLES;

const formats = new Map<string, Intl.DateTimeFormat>();

export function formatTime(time: number, style: Style, timeZone: string | undefined): string {
  const create = () => new Intl.DateTimeFormat("en-GB", { ...STYLES[style], timeZone });
  return getOrCreate(formats, `${style} ${timeZone}`, create).format(time);
}

/** Of a `YYYY-MM-DD`, which is already cut in its zone. */
export const formatDay = (day: string, style: Style = "day"): string => formatTime(Date.parse(day), style, "UTC");

export function formatDuration(milliseconds: number): string {
  const minutes = milliseconds / 60_000;
  if (minutes < 1) return `${Math.round(minutes * 60)} s`;
  if (minutes < 120) return `${Math.round(minutes)} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / 60 / 24)} days`;
}

export function Time({ view, at, as = "moment" }: { view: View; at: number | null; as?: "moment" | "day" }) {
  if (at === null) return <Unmeasured why="Its record holds no time." />;
  return <time dateTime={new Date(at).toISOString()}>{formatTime(at, as, view.filter.zone)}</time>;
}

export const timeColumn = <Row,>(view: View, header: string, timeOf: (row: Row) => number | null): Column<Row> => ({
  header,
  value: (row) => isoOf(timeOf(row)),
  cell: (row) => <Time view={view} at={timeOf(row)} />,
});
