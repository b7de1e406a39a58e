import stringWidth from "fast-string-width";
import { UNMEASURED } from "../../lib/text/format";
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
