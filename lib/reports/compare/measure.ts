import { formatDollars, formatTokens } from "../../text/format";
import { maxBy } from "../../util";
import type { Measure } from "../outcomes/stints";

export const MEASURES: Record<Measure, { name: string; format(amount: number | null): string }> = {
  cost: { name: "Cost", format: formatDollars },
  tokens: { name: "Tokens", format: formatTokens },
  ledgerTokens: { name: "Ledger tokens", format: formatTokens },
};

const BEST_FIRST: Measure[] = ["cost", "tokens", "ledgerTokens"];

/** The best measure that covers at least half as much as the widest. Null where nothing was measured. */
export function leadingMeasure(spends: Record<Measure, unknown>[]): Measure | null {
  const coverage = BEST_FIRST.map((measure) => ({
    measure,
    count: spends.filter((spend) => spend[measure] !== null).length,
  }));
  const widest = maxBy(coverage, ({ count }) => count)?.count ?? 0;
  return coverage.find(({ count }) => count > 0 && count >= widest / 2)?.measure ?? null;
}
