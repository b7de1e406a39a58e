import type { Escape, Filter, TableRow, Team } from "../../model";
import { DAY, getOrCreate, isWithin, type Period } from "../../util";
import { type Stint, stintsOf } from "../outcomes/stints";
import { compareRows } from "../routing/in-force";
import { findTableRow } from "../routing/table";

/** One seat and tier under one table of one project, with the items that bear on it. */
export interface SeatClass {
  row: TableRow;
  /** The row as it is now, whenever the window ends. */
  latestRow: TableRow;
  stints: Stint[];
}

const UNROUTED = new Set(["overhead", "unknown"]);

/** `--since` never shortens it, or it could hide an escape. */
export function evidenceWindow(team: Team, filter: Filter): Period {
  const to = filter.until && filter.period ? filter.period.to : (team.latestAt ?? 0) + 1;
  return { from: to - team.config.rule.windowDays * DAY, to };
}

/**
 * An item to which its plan gives no tier is routed as standard. Where no plan was read, such an item may as well
 * have been light work on the light setting, so it is evidence for no tier.
 */
export const isOfTier = ({ item, first }: Stint, { tier }: TableRow): boolean =>
  tier === null ||
  first.tier === tier ||
  (first.tier === null && item.project.itemFacts.some(({ via }) => via === "plan"));

export const isLive = (found: Escape): boolean => found.status !== "dismissed";

/** An escape counts while its own date or its item's is in the window. */
export const escapesWithin = ({ item, escapes }: Stint, window: Period): Escape[] =>
  escapes.filter((found) => isLive(found) && (isWithin(item.at, window) || isWithin(found.at, window)));

/** A filter picks whole classes. It never takes evidence away from one. */
const isPicked = (row: TableRow, { project, seat, tier, host }: Filter) =>
  (!project || row.project === project) &&
  (!seat || row.seat.toLowerCase() === seat) &&
  (!tier || row.tier === tier) &&
  (!host || row.host === host);

export function seatClasses(team: Team, filter: Filter, window: Period): SeatClass[] {
  const classes = new Map<string, SeatClass>();
  for (const item of team.items) {
    for (const stint of stintsOf(item)) {
      if (UNROUTED.has(stint.first.seat)) continue;
      if (!isWithin(item.at, window) && !escapesWithin(stint, window).length) continue;
      const row = findTableRow(team, stint.first, filter.until ? window.to - 1 : undefined);
      if (!isPicked(row, filter)) continue;
      getOrCreate(classes, row.classKey, () => ({
        row,
        latestRow: findTableRow(team, stint.first),
        stints: [],
      })).stints.push(stint);
    }
  }
  return [...classes.values()].sort((a, b) => compareRows(a.row, b.row));
}
