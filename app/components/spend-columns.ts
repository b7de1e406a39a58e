import { MEASURES } from "../../lib/reports/compare/measure";
import type { Measure } from "../../lib/reports/outcomes/stints";
import type { Column } from "./column";
import { DEFINITIONS, WHY_UNMEASURED } from "./definitions";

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
