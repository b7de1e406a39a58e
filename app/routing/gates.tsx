import { settingKey } from "../../lib/model";
import { confidenceOf, type GateYield, measureGates } from "../../lib/reports/budget/gate-yield";
import { formatCount, formatDollars, formatTokens } from "../../lib/text/format";
import { type Column, figureColumn } from "../components/column";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { ItemLink } from "../components/link";
import { settingColumns } from "../components/setting";
import { TableCard } from "../components/table";
import { cached, type View } from "../components/view";

const knownYield = cached(measureGates);

const MOST_NAMED = 3;
const NO_BLOCKER = "Unmeasured: it filed no counted blocker, or its spending is unknown.";

function Escaped({ view, gate }: { view: View; gate: GateYield }) {
  const rest = gate.passedEscapes.length - MOST_NAMED;
  return (
    <span className="flex gap-x-2">
      {gate.passedEscapes.slice(0, MOST_NAMED).map(({ item }) => (
        <ItemLink key={`${item.project.id} ${item.id}`} view={view} item={item} />
      ))}
      {rest > 0 && <span className="text-soft">and {rest} more</span>}
    </span>
  );
}

const columnsOf = (view: View): Column<GateYield>[] => [
  { header: "Gate", value: ({ seat }) => seat },
  ...settingColumns((gate: GateYield) => gate),
  {
    header: "Items",
    hint: "The items on which it gave a verdict.",
    value: ({ reviewed }) => reviewed,
    format: formatCount,
    href: (gate) => view.href("/items", { seat: gate.seat, setting: settingKey(gate) }),
  },
  {
    ...figureColumn("Blockers", "blockingFindings", formatCount, "The blocking findings that it filed."),
    why: WHY_UNMEASURED.blockingFindings,
  },
  {
    ...figureColumn("Alone", "soleBlockers", formatCount, "Blockers on heads that no other gate sent back."),
    why: WHY_UNMEASURED.blockingFindings,
  },
  {
    ...figureColumn("Tokens each", "tokensPerBlocker", formatTokens, "All that it spent, over its blockers."),
    why: NO_BLOCKER,
    optional: true,
  },
  {
    header: "Ledger tokens each",
    hint: DEFINITIONS.ledgerTokens,
    value: (gate) => (gate.tokensPerBlocker === null ? gate.ledgerTokensPerBlocker : null),
    format: formatTokens,
    why: NO_BLOCKER,
    optional: true,
  },
  { header: "Cost each", value: (gate) => gate.costPerBlocker, format: formatDollars, why: NO_BLOCKER, optional: true },
  figureColumn("Passed", "passed", formatCount, "Merged items on which its last verdict was PASS."),
  { ...figureColumn("Escapes", "escapes", formatCount, DEFINITIONS.escapes), why: WHY_UNMEASURED.escapes },
  {
    header: "Its confidence",
    hint: "The confidence that it stated when it passed an escape, and how many of its passes with that confidence escaped.",
    value: confidenceOf,
    why: "It passed no confirmed escape.",
    prose: true,
    optional: true,
  },
  {
    header: "Escaped items",
    value: ({ passedEscapes }) => passedEscapes.map(({ item }) => item.id).join(" ") || null,
    cell: (gate) => <Escaped view={view} gate={gate} />,
    optional: true,
  },
];

export function Gates({ view }: { view: View }) {
  const gates = knownYield(view.team, view.filter);
  if (!gates.length) return null;
  const note = "What each gate found for what it spent, and what got past it.";
  return <TableCard title="Gate yield" note={note} columns={columnsOf(view)} rows={gates} grouped />;
}
