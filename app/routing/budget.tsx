import { type Limited, measureBudget, type SeatBudget } from "../../lib/reports/budget/budget";
import { formatCount, formatDollars, formatPercent, formatTokens, plural } from "../../lib/text/format";
import { Notice } from "../components/badge";
import { type Column, figureColumn } from "../components/column";
import { WHY_UNMEASURED } from "../components/definitions";
import { settingColumns } from "../components/setting";
import { TableCard } from "../components/table";
import { cached, type View } from "../components/view";
import { itemColumn, launchColumn } from "./columns";

const knownBudget = cached(measureBudget);

/** More keys than this would not fit in an address. */
const MOST_LINKED = 60;
const SUMMED = "Unmeasured: this host keeps only the sum of a run.";
const PROCESSED = "The sum of its turns' contexts: input, cache reads and cache writes.";

function seatColumns(view: View): Column<SeatBudget>[] {
  const ofSeat = ({ seat }: SeatBudget) => view.href("/launches", { seat });
  const over = (header: string, hint: string, key: "overCap" | "overWindow"): Column<SeatBudget> => ({
    header,
    hint,
    value: (seat) => seat[key]?.length ?? null,
    format: formatCount,
    why: "No such limit is set for this seat.",
    optional: true,
    href(seat) {
      const keys = (seat[key] ?? []).map(({ launch }) => launch.key);
      return keys.length > MOST_LINKED ? ofSeat(seat) : view.href("/launches", { key: keys });
    },
  });
  return [
    { header: "Seat", value: ({ seat }) => seat, href: ofSeat },
    figureColumn("Turns", "medianTurns", formatCount, "The median for a launch. A turn is one response."),
    figureColumn("Most", "mostTurns", formatCount, "The most turns that one launch took."),
    figureColumn("Processed", "processed", formatTokens, PROCESSED),
    figureColumn("Share", "share", formatPercent, "Its part of what all seats processed."),
    figureColumn("Per turn", "contextPerTurn", formatTokens, "The mean context of a turn."),
    {
      ...figureColumn("Start", "startContext", formatTokens, "The median context of a launch's first turn."),
      why: SUMMED,
    },
    figureColumn("Cached", "cacheShare", formatPercent, "The part of its contexts that was read from the cache."),
    over("Over window", "Launches whose peak context passed 1.1 times autoCompactWindow.", "overWindow"),
    {
      ...figureColumn("Cap", "cap", formatCount, "maxTurns in its agent file."),
      why: "No cap is set.",
      optional: true,
    },
    over("Over cap", "Launches with more turns than maxTurns, resumes included.", "overCap"),
    {
      header: "Suggested cap",
      hint: "A maxTurns far above the seat's usual launch, which stops only runaways.",
      value: (seat) => seat.suggestedCap?.turns ?? null,
      format: formatCount,
      why: "It takes 20 launches of a subagent to suggest one.",
      optional: true,
    },
    {
      header: "Would stop",
      hint: "Launches that passed the suggested cap.",
      value: (seat) => seat.suggestedCap?.stops ?? null,
      format: formatCount,
      why: "No cap is suggested.",
      optional: true,
    },
  ];
}

const launchColumns = (view: View): Column<Limited>[] => [
  launchColumn(view, ({ launch }) => launch),
  itemColumn(view, ({ launch }) => launch),
  ...settingColumns(({ launch }: Limited) => launch),
  { header: "Turns", value: ({ turns }) => turns, format: formatCount },
  { header: "Peak context", value: ({ peakContext }) => peakContext, format: formatTokens, why: SUMMED },
  figureColumn("Processed", "processed", formatTokens, PROCESSED),
  { header: "Cost", value: ({ launch }) => launch.cost, format: formatDollars, why: WHY_UNMEASURED.cost },
];

export function Budget({ view }: { view: View }) {
  const { seats, costliest, unmeasured } = knownBudget(view.team, view.filter);
  const leftOut = `${plural(unmeasured, "launch has", "launches have")} no turns in a transcript`;
  if (!seats.length) return unmeasured > 0 && <Notice>No token budget: {leftOut}.</Notice>;
  const note = `Every turn reads its whole context again, so long launches cost most.${unmeasured ? ` Left out: ${leftOut}.` : ""}`;
  return (
    <>
      <TableCard title="Token budget" note={note} columns={seatColumns(view)} rows={seats} />
      <TableCard
        title="Costliest launches"
        note="Those that processed most."
        columns={launchColumns(view)}
        rows={costliest}
      />
    </>
  );
}
