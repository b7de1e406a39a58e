import type { ReactNode } from "react";
import { Card } from "./card";
import { type Column, csvOf, shownColumns } from "./column";
import { Figure, Hint, Suspected, Unmeasured } from "./figure";
import { Download, Link } from "./link";

function contentOf<Row>(column: Column<Row>, row: Row): ReactNode {
  if (column.cell) return column.cell(row);
  const value = column.value(row);
  if (value === null) return <Unmeasured why={column.why} />;
  const content =
    typeof value === "number" ? <Figure value={value} format={column.format} n={column.n?.(row)} /> : value;
  const href = value === 0 ? undefined : column.href?.(row);
  if (!href) return content;
  return (
    <Link href={href} className="quiet-link">
      {content}
    </Link>
  );
}

const classOf = <Row,>({ format, prose }: Column<Row>) => (format ? "figure" : prose ? "prose" : undefined);

interface TableProps<Row> {
  /** Names the table for a screen reader. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Neighbours with the same first value form a group, which is named once. */
  grouped?: boolean;
  heading?(column: Column<Row>): ReactNode;
}

export function Table<Row>({ label, rows, grouped, heading, ...props }: TableProps<Row>) {
  const columns = shownColumns(props.columns, rows);
  const groups = rows.map((row) => columns[0]?.value(row));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div tabIndex={0} className="scrolls-sideways">
      <table aria-label={label} className="data-table">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.header} scope="col" className={classOf(column)}>
                {heading?.(column) ?? <Hint text={column.hint}>{column.header}</Hint>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => {
            const continues = grouped && index > 0 && groups[index] === groups[index - 1];
            return (
              <tr key={index} className={continues ? "continues" : undefined}>
                {columns.map((column, place) => (
                  <td key={column.header} className={classOf(column)}>
                    {continues && place === 0 ? (
                      <span className="sr-only">{groups[index]}</span>
                    ) : (
                      <>
                        {contentOf(column, row)}
                        <Suspected count={column.suspected?.(row)} />
                      </>
                    )}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

interface CardProps<Row> extends Omit<TableProps<Row>, "label"> {
  title: string;
  note?: ReactNode;
  actions?: ReactNode;
}

/** A short table in a card, with its CSV. */
export function TableCard<Row>({ title, note, actions, ...table }: CardProps<Row>) {
  const csv = `data:text/csv;charset=utf-8;base64,${Buffer.from(csvOf(table.columns, table.rows)).toString("base64")}`;
  const file = `${title.toLowerCase().replace(/[^a-z0-9]+/g, "-")}.csv`;
  const buttons = (
    <>
      {actions}
      <Download href={csv} file={file} of={title}>
        CSV
      </Download>
    </>
  );
  return (
    <Card title={title} note={note} actions={buttons} flush>
      <Table label={title} {...table} />
    </Card>
  );
}
