import { stringify } from "csv-stringify/sync";

export type Cell = string | number | boolean | null | undefined;

/** A spreadsheet would run these as formulas. Numbers stay numbers, negative ones too. */
const FORMULA = /^(?:[\t\r]|\s{0,64}[=+\-@＝＋－＠])/;

/** An unmeasured value is an empty cell. */
export const toCsv = (header: readonly string[], rows: readonly (readonly Cell[])[]): string =>
  stringify([header, ...rows], {
    cast: { boolean: String, string: (text) => (FORMULA.test(text) ? `'${text}` : text) },
    // Where the list separator is a semicolon or a tab, an unquoted one would start a new cell.
    quoted_match: /[;\t\r]/,
  });
