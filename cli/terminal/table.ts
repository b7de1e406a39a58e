import stringWidth from "fast-string-width";
import { itemIdsOf, type Launch } from "../../lib/model";
import { formatCount, UNMEASURED } from "../../lib/text/format";
import { plain } from "./text";

export interface Column<Row> {
  title: string;
  cell(row: Row): string | null;
  /** Figures are right-aligned. */
  isFigure?: boolean;
}

/** The lines of a table. A column in which nothing was measured is left out. */
export function table<Row>(rows: Row[], columns: Column<Row>[]): string[] {
  const padded = columns.flatMap(({ title, cell, isFigure }) => {
    const cells = rows.map((row) => plain(cell(row) ?? UNMEASURED));
    if (cells.every((text) => text === UNMEASURED || text === "")) return [];
    const widths = [title, ...cells].map((text) => stringWidth(text));
    const widest = widths.reduce((a, b) => Math.max(a, b));
    const [head = "", ...body] = [title, ...cells].map((text, index) => {
      const space = " ".repeat(widest - (widths[index] ?? 0));
      return isFigure ? space + text : text + space;
    });
    return [[head, "─".repeat(widest), ...body]];
  });
  return (padded[0] ?? []).map((_, line) =>
    padded
      .map((cells) => cells[line])
      .join("  ")
      .trimEnd(),
  );
}

export const figure = <Row>(title: string, cell: Column<Row>["cell"]): Column<Row> => ({ title, cell, isFigure: true });

/** A table of the last rows of a long list, which says what it leaves out. */
export function latestTable<Row>(rows: Row[], columns: Column<Row>[], limit: number): string[] {
  const shown = rows.slice(-limit);
  const more = `The latest ${formatCount(shown.length)} of ${formatCount(rows.length)}. \`--limit 0\` lists all.`;
  return [...table(shown, columns), ...(shown.length < rows.length ? ["", more] : [])];
}

/** A session can do dozens, so only a single item is named. */
export function formatItemsOf(launch: Launch): string | null {
  const ids = itemIdsOf(launch);
  return ids.length > 1 ? `${ids.length} items` : (ids[0] ?? null);
}
