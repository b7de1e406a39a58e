import type { Filter, Team } from "../../model";
import { matchesLaunch } from "../../model";
import { groupBy, isPresent, sumBy } from "../../util";
import { launchSpends } from "../outcomes/spending";
import type { Limited, SuggestedCap } from "./turns";
import { countTurns, suggestCap, withLimits } from "./turns";

const COSTLIEST = 5;

export interface SeatBudget {
  seat: string;
  launches: number;
  medianTurns: number | null;
  mostTurns: number;
  /** The sum of its turns' contexts, and its part of all seats' sum. */
  processed: number;
  share: number | null;
  contextPerTurn: number;
  startContext: number | null;
  /** The part of `processed` that was read from the cache. */
  cacheShare: number | null;
  /** The `maxTurns` of its latest launch. */
  cap: number | null;
  /** Each is null where none of its launches had such a limit. */
  overCap: Limited[] | null;
  overWindow: Limited[] | null;
  suggestedCap: SuggestedCap | null;
}

export interface Budget {
  /** The seat that processed most comes first. */
  seats: SeatBudget[];
  costliest: Limited[];
  /** Launches of which no record shows a turn. */
  unmeasured: number;
}

/** The upper one of an even count, so that it is always a real launch's figure. */
const upperMedian = (values: number[]) => Float64Array.from(values).sort()[Math.floor(values.length / 2)] ?? null;

const over = (launches: Limited[], limit: "isOverCap" | "isOverWindow") =>
  launches.some((one) => one[limit] !== null) ? launches.filter((one) => one[limit]) : null;

function seatBudget(seat: string, launches: Limited[], allProcessed: number): SeatBudget {
  const turns = launches.map((one) => one.turns);
  const processed = sumBy(launches, (one) => one.processed);
  return {
    seat,
    launches: launches.length,
    medianTurns: upperMedian(turns),
    mostTurns: turns.reduce((a, b) => Math.max(a, b)),
    processed,
    share: allProcessed ? processed / allProcessed : null,
    contextPerTurn: Math.round(processed / sumBy(turns, (count) => count)),
    startContext: upperMedian(launches.map((one) => one.startContext).filter(isPresent)),
    cacheShare: processed ? sumBy(launches, (one) => one.cacheRead) / processed : null,
    cap: launches.at(-1)?.cap ?? null,
    overCap: over(launches, "isOverCap"),
    overWindow: over(launches, "isOverWindow"),
    suggestedCap: seat === "session" || seat === "overhead" ? null : suggestCap(turns),
  };
}

/** A launch that was at work in the period counts whole, since a cap applies to all of it. */
export function measureBudget(team: Team, filter: Filter): Budget {
  const ofAllSeats = launchSpends(team, { ...filter, seat: undefined }).map(({ launch }) => launch);
  const measured = ofAllSeats.map(countTurns).filter(isPresent);
  const allProcessed = sumBy(measured, (one) => one.processed);
  const shown = measured.filter(({ launch }) => matchesLaunch(launch, filter)).map(withLimits);
  return {
    seats: [...groupBy(shown, ({ launch }) => launch.seat)]
      .map(([seat, launches]) => seatBudget(seat, launches, allProcessed))
      .sort((a, b) => b.processed - a.processed),
    costliest: shown.toSorted((a, b) => b.processed - a.processed).slice(0, COSTLIEST),
    unmeasured: ofAllSeats.filter((launch) => matchesLaunch(launch, filter)).length - shown.length,
  };
}
