import { type Setting, type TableRow, type Team, tieredRowsOf } from "../../model";
import { unique } from "../../util";
import { findTableRow } from "../routing/table";
import { otherHostsOf } from "./applying";
import type { SeatClass } from "./classes";

function touchesOfTieredRow(team: Team, row: TableRow, to: Setting): string[] {
  const framework = team.config.frameworks.find(({ table }) => table === row.table);
  const tiered = tieredRowsOf(row);
  if (!framework || !tiered) return [];
  const isElsewhere = otherHostsOf(team, row).length > 0;
  return [
    ...tiered.touches({ row, to }, (seat) => findTableRow(team, { ...row, framework, type: null, seat })),
    ...(isElsewhere ? [`The row holds on every host, and the evidence is from ${row.host.name} alone.`] : []),
  ];
}

/** What a change of this row would alter beyond the work that its evidence comes from. */
export function describeTouches(team: Team, { row, stints }: SeatClass, to: Setting): string[] {
  const touches = touchesOfTieredRow(team, row, to);
  if (row.origin === "personal")
    touches.push("The file is in your home folder, so it holds in your other projects too.");
  if (row.origin === "config") touches.push("Seatwise's config names this seat's setting: change that row too.");
  if (row.seat === "session")
    touches.push("It would hold for every session in the project, not only those that build.");
  if (unique(stints.map(({ role }) => role)).length > 1) {
    touches.push("This seat does more than one kind of work, and the setting would hold for all of it.");
  }
  return touches;
}
