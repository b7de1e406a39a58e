import type { ReactNode } from "react";
import { MEASURES } from "../../lib/reports/compare/measure";
import type { Outcomes } from "../../lib/reports/outcomes/outcomes";
import type { Measure } from "../../lib/reports/outcomes/stints";
import { toCsv } from "../../lib/text/csv";
import { formatCount } from "../../lib/text/format";
import { DEFINITIONS, WHY_UNMEASURED } from "./definitions";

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

/** Tokens and cost. Ledger tokens show only where they stand in for a missing transcript. */
export function spendColumns<Row>(rows: Row[], spendOf: (row: Row) => Record<Measure, number | null>): Column<Row>[] {
  const needsLedger = rows.map(spendOf).some((spend) => spend.tokens === null && spend.ledgerTokens !== null);
  return (["tokens", "ledgerTokens", "cost"] as const).map((measure) => ({
    header: MEASURES[measure].name,
    hint: DEFINITIONS[measure],
    why: WHY_UNMEASURED[measure],
    value: (row) => spendOf(row)[measure],
    format: MEASURES[measure].format,
    optional: true,
    csvOnly: measure === "ledgerTokens" && !needsLedger,
  }));
}

export const escapesColumn = <Row>(outcomesOf: (row: Row) => Outcomes): Column<Row> => ({
  header: "Escapes",
  hint: DEFINITIONS.escapes,
  value: (row) => outcomesOf(row).escapes,
  suspected: (row) => outcomesOf(row).suspectedEscapes,
  format: formatCount,
  why: WHY_UNMEASURED.escapes,
});

/** One of the row's own figures. */
export const figureColumn = <Key extends string>(
  header: string,
  key: Key,
  format: (value: number) => string,
  hint?: string,
): Column<Record<Key, number | null>> => ({ header, hint, format, value: (row) => row[key] });
