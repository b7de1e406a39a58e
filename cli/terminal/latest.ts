import { Option } from "commander";
import { formatCount } from "../../lib/text/format";
import { wholeNumber } from "../options";
import { type Column, table } from "./table";

export const limitOption = (): Option =>
  new Option("--limit <count>", "how many of the latest to list, or 0 for all (JSON has all)")
    .argParser(wholeNumber())
    .default(50);

/** A table of the last rows of a long list, which says what it leaves out. */
export function latestTable<Row>(rows: Row[], columns: Column<Row>[], limit: number): string[] {
  const shown = rows.slice(-limit);
  const more = `The latest ${formatCount(shown.length)} of ${formatCount(rows.length)}. \`--limit 0\` lists all.`;
  return [...table(shown, columns), ...(shown.length < rows.length ? ["", more] : [])];
}
