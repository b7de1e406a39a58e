import { totalOf } from "../../model";
import { formatCount, formatDollars, formatMean, formatTokens } from "../../text/format";
import type { Totals } from "../outcomes/rows";

interface Kind {
  label: string;
  format(value: number | null): string;
  of(totals: Totals): number | null;
  /** It grows with the length of the period, so earlier days are scaled to as many active days. */
  isSum?: boolean;
  /** How many items a mean rests on. */
  n?(totals: Totals): number;
}

const KINDS = {
  merged: { label: "Merged items", format: formatCount, of: (t) => t.merged, isSum: true },
  fixRoundsPerItem: {
    label: "Fix rounds per item",
    format: formatMean,
    of: (t) => t.fixRoundsPerItem,
    n: (t) => t.coverage.fixRounds,
  },
  escapes: { label: "Escapes", format: formatCount, of: (t) => t.escapes, isSum: true },
  tokensPerCompletedItem: {
    label: "Tokens per completed item",
    format: formatTokens,
    of: (t) => t.tokensPerCompletedItem,
    n: (t) => t.coverage.tokens,
  },
  costPerCompletedItem: {
    label: "Cost per completed item",
    format: formatDollars,
    of: (t) => t.costPerCompletedItem,
    n: (t) => t.coverage.cost,
  },
  ledgerTokensPerCompletedItem: {
    label: "Ledger tokens per completed item",
    format: formatTokens,
    of: (t) => t.ledgerTokensPerCompletedItem,
    n: (t) => t.coverage.ledgerTokens,
  },
  launches: { label: "Launches", format: formatCount, of: (t) => t.launches, isSum: true },
  tokens: { label: "Tokens", format: formatTokens, of: (t) => t.tokens && totalOf(t.tokens), isSum: true },
  cost: { label: "Cost", format: formatDollars, of: (t) => t.cost, isSum: true },
  ledgerTokens: { label: "Ledger tokens", format: formatTokens, of: (t) => t.ledgerTokens, isSum: true },
} satisfies Record<string, Kind>;

export type MeasurementKey = keyof typeof KINDS;

export interface Measurement extends Pick<Kind, "label" | "format"> {
  key: MeasurementKey;
  value: number | null;
  n: number | undefined;
  /** In the previous 7 days. A sum is for as many active days as the period has. */
  before: number | null;
  /** `before` is such a sum for several days, and so no average. */
  isPace: boolean;
}

export interface Earlier {
  totals: Totals;
  /** Days with activity, in the period and in the previous 7. */
  daysNow: number;
  daysThen: number;
}

/** It leads with what there is: outcomes once an item is completed, and ledger tokens where there are no others. */
function chooseKeys({ completed, tokens, ledgerTokens }: Totals): MeasurementKey[] {
  const isLedgerAlone = !tokens && ledgerTokens !== null;
  if (!completed) return isLedgerAlone ? ["launches", "ledgerTokens"] : ["launches", "tokens", "cost"];
  const spend: MeasurementKey[] = isLedgerAlone
    ? ["ledgerTokensPerCompletedItem", "ledgerTokens"]
    : ["tokensPerCompletedItem", "costPerCompletedItem"];
  return ["merged", "fixRoundsPerItem", "escapes", ...spend];
}

export function takeMeasurements(totals: Totals, earlier: Earlier | null): Measurement[] {
  return chooseKeys(totals).map((key) => {
    const { label, format, of, isSum, n }: Kind = KINDS[key];
    const before = earlier && of(earlier.totals);
    const scale = isSum && earlier ? earlier.daysNow / earlier.daysThen : 1;
    const isPace = Boolean(isSum && earlier && earlier.daysNow > 1);
    return { key, label, format, value: of(totals), n: n?.(totals), before: before && before * scale, isPace };
  });
}

/** An average of counts keeps a decimal, or 0.4 escapes a day would read as none. */
export const formatBefore = ({ before, format }: Measurement): string =>
  before !== null && format === formatCount && before < 100 ? String(Math.round(before * 10) / 10) : format(before);
