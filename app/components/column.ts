import type { ReactNode } from "react";
import { toCsv } from "../../lib/text/csv";

export interface Column<Row> {
  header: string;
  /** The definition of the header. */
  hint?: string;
  /** What is sorted and downloaded. Null is unmeasured. */
  value(row: Row): string | number | null;
  /** Makes it a right-aligned figure. */
  format?(value: number): string;
  /** Why it may be unmeasured. */
  why?: string;
  /** How many items the figure rests on. */
  n?(row: Row): number;
  /** How many more await a ruling. */
  suspected?(row: Row): number;
  /** Where the records behind the value are. */
  href?(row: Row): string | undefined;
  /** Shown in place of the value. */
  cell?(row: Row): ReactNode;
  /** Long text, which may wrap. */
  prose?: boolean;
  /** Left out where no row has a value. */
  optional?: boolean;
  /** In the download alone. */
  csvOnly?: boolean;
}

export const shownColumns = <Row>(columns: Column<Row>[], rows: Row[]): Column<Row>[] =>
  columns.filter(({ csvOnly, optional, value }) => !csvOnly && (!optional || rows.some((row) => value(row) !== null)));

export const csvOf = <Row>(columns: Column<Row>[], rows: Row[]): string =>
  toCsv(
    columns.flatMap(({ header, suspected }) => (suspected ? [header, `${header}, suspected`] : [header])),
    rows.map((row) =>
      columns.flatMap(({ value, suspected }) => (suspected ? [value(row), suspected(row)] : [value(row)])),
    ),
  );
