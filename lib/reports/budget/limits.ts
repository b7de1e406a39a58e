import type { Launch } from "../../model/launch";
import { firstOf } from "../../util/collections";
import { settingsOf, tableVersions, versionAt } from "../routing/versions";
import type { Turns } from "./turns";

/** The host compacts only after a turn has passed the window, so a little above it is no overrun. */
const WINDOW_SLACK = 1.1;

/** A launch's turns against the limits of its time. Null where it had no such limit. */
export interface Limited extends Turns {
  cap: number | null;
  isOverCap: boolean | null;
  isOverWindow: boolean | null;
}

/** The project's agent file hides a personal one of the same name. */
function capOf({ project, host, type, seat, at }: Launch): number | null {
  const name = (type ?? seat).toLowerCase();
  const rowIn = (personal: boolean) =>
    versionAt(tableVersions(project, host.name, personal), at ?? undefined)?.rows.find(
      (row) => row.seat.toLowerCase() === name,
    );
  return firstOf([false, true], rowIn)?.maxTurns ?? null;
}

export function withLimits(turns: Turns): Limited {
  const { launch, peakContext } = turns;
  const cap = capOf(launch);
  const window = Number(settingsOf(launch.project, launch.host.name, launch.at ?? undefined).autoCompactWindow);
  return {
    ...turns,
    cap,
    isOverCap: cap === null ? null : turns.turns > cap,
    isOverWindow: window > 0 && peakContext !== null ? peakContext > WINDOW_SLACK * window : null,
  };
}
