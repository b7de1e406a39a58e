import type { Share } from "../../lib/reports/outcomes/linkage";
import { formatCount, formatDollars, formatPercent } from "../../lib/text/format";
import type { Column } from "../components/column";
import { WHY_UNMEASURED } from "../components/definitions";
import { Prose } from "../components/prose";
import { TableCard } from "../components/table";

const why = WHY_UNMEASURED.cost;

const COLUMNS: Column<Share>[] = [
  { header: "Spent", value: ({ label }) => label, prose: true },
  { header: "Cost", value: ({ cost }) => cost, format: formatDollars, why },
  { header: "Share", value: ({ share }) => share, format: formatPercent, why },
  {
    header: "Launches",
    hint: "A session that did several things is in several rows.",
    value: ({ launches }) => launches,
    format: formatCount,
  },
  {
    header: "What would help",
    value: ({ step }) => step,
    cell: ({ step }) => <Prose text={step ?? "Nothing is amiss."} />,
    prose: true,
    optional: true,
  },
];

export function LinkageCard({ shares }: { shares: Share[] }) {
  return (
    <TableCard
      title="Where the money went"
      note="All that was read, at list price. Only merged items count towards a proposal."
      columns={COLUMNS}
      rows={shares}
    />
  );
}
