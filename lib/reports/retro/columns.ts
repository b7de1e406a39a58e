import { totalOf } from "../../model";
import { formatCount, formatDollars, formatMean, formatTokens } from "../../text/format";
import type { Row } from "../outcomes/rows";

interface Figure {
  header: string;
  value(row: Row): number | null;
  format(value: number | null): string;
  /** How many items a mean rests on. */
  n?(row: Row): number;
  /** How many more await a ruling. */
  suspected?(row: Row): number;
}

const FIGURES = {
  launches: { header: "Launches", value: (row) => row.launches, format: formatCount },
  items: { header: "Items", value: (row) => row.items, format: formatCount },
  merged: { header: "Merged", value: (row) => row.merged, format: formatCount },
  fixRounds: { header: "Fix rounds", value: (row) => row.fixRounds, format: formatCount },
  fixRoundsPerItem: {
    header: "Rounds per item",
    value: (row) => row.fixRoundsPerItem,
    format: formatMean,
    n: (row) => row.coverage.fixRounds,
  },
  blockingFindings: { header: "Blocking findings", value: (row) => row.blockingFindings, format: formatCount },
  escapes: {
    header: "Escapes",
    value: (row) => row.escapes,
    format: formatCount,
    suspected: (row) => row.suspectedEscapes,
  },
  tokens: { header: "Tokens", value: (row) => row.tokens && totalOf(row.tokens), format: formatTokens },
  cost: { header: "Cost", value: (row) => row.cost, format: formatDollars },
  ledgerTokens: { header: "Ledger tokens", value: (row) => row.ledgerTokens, format: formatTokens },
  tokensPerCompletedItem: {
    header: "Tokens per item",
    value: (row) => row.tokensPerCompletedItem,
    format: formatTokens,
    n: (row) => row.coverage.tokens,
  },
  costPerCompletedItem: {
    header: "Cost per item",
    value: (row) => row.costPerCompletedItem,
    format: formatDollars,
    n: (row) => row.coverage.cost,
  },
  ledgerTokensPerCompletedItem: {
    header: "Ledger tokens per item",
    value: (row) => row.ledgerTokensPerCompletedItem,
    format: formatTokens,
    n: (row) => row.coverage.ledgerTokens,
  },
} satisfies Record<string, Figure>;

export type FigureKey = keyof typeof FIGURES;

/** The figures of the outcome table. One with nothing to say is not shown, though a download still holds it. */
export function outcomeFigures(rows: Row[]): (Figure & { key: FigureKey; isShown: boolean })[] {
  const needsLedger = rows.some((row) => !row.tokens && row.ledgerTokens !== null);
  const isShown = (key: FigureKey) => {
    if (key === "items" || key === "merged") return rows.some((row) => row.items > 0);
    // That the escapes of merged items are unmeasured is itself worth seeing.
    if (key === "escapes") return rows.some((row) => row.merged > 0);
    return (needsLedger || !key.startsWith("ledger")) && rows.some((row) => FIGURES[key].value(row) !== null);
  };
  return (Object.keys(FIGURES) as FigureKey[]).map((key) => ({ key, ...FIGURES[key], isShown: isShown(key) }));
}
