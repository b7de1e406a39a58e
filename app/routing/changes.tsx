import type { Outcomes } from "../../lib/reports/outcomes/outcomes";
import { type Change, judgeChanges } from "../../lib/reports/trials/after-change";
import { changeSentence } from "../../lib/reports/trials/words";
import { formatCount, formatDollars, formatMean, formatTokens } from "../../lib/text/format";
import { Badge, type Tone } from "../components/badge";
import { Card } from "../components/card";
import { type Column, escapesColumn, figureColumn } from "../components/column";
import { DEFINITIONS, WHY_UNMEASURED } from "../components/definitions";
import { Link } from "../components/link";
import { Table } from "../components/table";
import { Time } from "../components/time";
import { cached, type View } from "../components/view";
import { classItems, Step } from "./columns";

const knownChanges = cached(judgeChanges);

type Side = Outcomes & { side: string };

const ADVICE: Record<Change["advice"], [words: string, tone: Tone]> = {
  "go-back": ["go back", "bad"],
  keep: ["holding", "good"],
  "too-early": ["too early", "neutral"],
  unmeasured: ["unmeasured", "warn"],
};

const COLUMNS: Column<Side>[] = [
  { header: "Items begun", value: ({ side }) => side },
  figureColumn("Merged", "merged", formatCount, DEFINITIONS.merged),
  escapesColumn((side) => side),
  {
    header: "Fix rounds per item",
    hint: DEFINITIONS.fixRoundsPerItem,
    value: ({ fixRoundsPerItem }) => fixRoundsPerItem,
    format: formatMean,
    n: ({ coverage }) => coverage.fixRounds,
    why: WHY_UNMEASURED.fixRounds,
  },
  {
    header: "Ledger tokens per item",
    hint: DEFINITIONS.ledgerTokens,
    value: (side) => (side.costPerCompletedItem === null ? side.ledgerTokensPerCompletedItem : null),
    format: formatTokens,
    optional: true,
  },
  {
    header: "Cost per item",
    hint: DEFINITIONS.costPerCompletedItem,
    value: ({ costPerCompletedItem }) => costPerCompletedItem,
    format: formatDollars,
    n: ({ coverage }) => coverage.cost,
    why: WHY_UNMEASURED.costPerCompletedItem,
  },
];

function OneChange({ view, change }: { view: View; change: Change }) {
  const { row, from, to, at, before, after, advice } = change;
  const [words, tone] = ADVICE[advice];
  const sides = [
    { side: "Before", ...before },
    { side: "After", ...after },
  ];
  return (
    <div className="border-t">
      <div className="space-y-1 px-4 py-3 sm:px-5">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Step view={view} row={row} from={from} to={to} />
          <Badge tone={tone}>{words}</Badge>
          <span className="text-[13px] text-soft sm:ml-auto">
            changed on <Time view={view} at={at} as="day" />
          </span>
        </div>
        <p className="text-[13px] leading-relaxed text-soft">
          {changeSentence(change)} <Link href={classItems(view, row)}>See the items.</Link>
        </p>
      </div>
      <Table label={`${row.seat}, before and after`} columns={COLUMNS} rows={sides} />
    </div>
  );
}

export function Changes({ view }: { view: View }) {
  const changes = knownChanges(view.team, view.filter);
  if (!changes.length) return null;
  const note = "Healthy teams have escapes on 5 to 9% of items, so one new escape is no alarm.";
  return (
    <Card id="changes" title="After a change" note={note} flush>
      {changes.map((change) => (
        <OneChange key={change.row.classKey} view={view} change={change} />
      ))}
    </Card>
  );
}
