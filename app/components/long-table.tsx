import { formatCount } from "../../lib/text/format";
import { compareText } from "../../lib/util";
import { type Column, shownColumns } from "./column";
import { Link } from "./link";
import { Table } from "./table";
import type { View } from "./view";

/** The rows of the page that the address names, and the links to its neighbours. */
export function paged<Row>(view: View, all: Row[], size: number) {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(Math.max(Math.trunc(Number(view.query.page)) || 1, 1), pages);
  const start = (page - 1) * size;
  const rows = all.slice(start, start + size);
  const pager = pages > 1 && (
    <nav aria-label="Pages of the list" className="flex items-center gap-2 px-4 py-3 text-xs text-soft sm:px-5">
      <span className="grow tabular-nums">
        {formatCount(start + 1)} to {formatCount(start + rows.length)} of {formatCount(all.length)}
      </span>
      {page > 1 && (
        <Link href={view.here({ page: page - 1 })} className="button">
          Previous
        </Link>
      )}
      {page < pages && (
        <Link href={view.here({ page: page + 1 })} className="button">
          Next
        </Link>
      )}
    </nav>
  );
  return { rows, pager };
}

const PAGE_SIZE = 40;

/** As the address asks. What is unmeasured comes last in either direction. */
export function sorted<Row>({ query }: View, columns: Column<Row>[], rows: Row[]): Row[] {
  const column = columns.find(({ header }) => header === query.sort);
  if (!column) return rows;
  const sign = query.order === "up" ? 1 : -1;
  return rows
    .map((row) => ({ row, value: column.value(row) }))
    .sort(({ value: a }, { value: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return sign * (typeof a === "number" && typeof b === "number" ? a - b : compareText(`${a}`, `${b}`));
    })
    .map(({ row }) => row);
}

interface Props<Row> {
  view: View;
  label: string;
  columns: Column<Row>[];
  rows: Row[];
}

/** A table that is sorted and paged through the address. */
export function LongTable<Row>({ view, label, columns, rows: all }: Props<Row>) {
  const { rows, pager } = paged(view, sorted(view, columns, all), PAGE_SIZE);
  const heading = ({ header, hint, format }: Column<Row>) => {
    const current = view.query.sort === header ? (view.query.order ?? "down") : undefined;
    const order = (current ? current === "up" : format) ? "down" : "up";
    return (
      <Link href={view.here({ sort: header, order, page: null })} data-hint={hint} className="hover:text-ink">
        {header}
        {current && (
          <span role="img" aria-label={current === "up" ? "ascending" : "descending"} className="text-ink">
            {current === "up" ? "\u00a0↑" : "\u00a0↓"}
          </span>
        )}
      </Link>
    );
  };
  // Decided on all rows, so that every page has the same columns.
  const fixed = shownColumns(columns, all).map((column) => ({ ...column, optional: false }));
  return (
    <>
      <Table label={label} columns={fixed} rows={rows} heading={heading} />
      {pager}
    </>
  );
}
