import {
  contextOf,
  type Filter,
  findSetting,
  type Launch,
  matchesLaunch,
  type PricedUsage,
  type Team,
} from "../../model";
import { quantile } from "../../stats/quantile";
import { groupBy, isPresent, sumBy } from "../../util";
import { launchSpends } from "../outcomes/spending";
import { findAgentFile, settingsOf } from "../routing/precedence";

/** A turn is one response. Compactions, advisor calls and replaced attempts cost tokens but are no turns. */
export interface Turns {
  launch: Launch;
  turns: number;
  /** The sum of its turns' contexts. */
  processed: number;
  cacheRead: number;
  /** Both are null where the host keeps only the sum of a run. */
  startContext: number | null;
  peakContext: number | null;
}

/** Null where no record shows its turns. */
export function countTurns(launch: Launch): Turns | null {
  let [turns, processed, cacheRead, peak, isSummed] = [0, 0, 0, 0, false];
  let first: PricedUsage | undefined;
  for (const usage of launch.usage) {
    const { kind } = usage.producer;
    if (kind !== "response" && kind !== "turn") continue;
    if (usage.requests === 0) return null;
    turns += usage.requests;
    processed += contextOf(usage.tokens);
    cacheRead += usage.tokens.cacheRead;
    peak = Math.max(peak, usage.peakContext);
    isSummed ||= kind === "turn";
    if (!first || usage.at < first.at) first = usage;
  }
  if (!first) return null;
  const [startContext, peakContext] = isSummed ? [null, null] : [first.firstContext, peak];
  return { launch, turns, processed, cacheRead, startContext, peakContext };
}

/** The host compacts only after a turn has passed the window, so a little above it is no overrun. */
const WINDOW_SLACK = 1.1;

/** A launch's turns against the limits of its time. Null where it had no such limit. */
export interface Limited extends Turns {
  cap: number | null;
  isOverCap: boolean | null;
  isOverWindow: boolean | null;
}

export function withLimits(turns: Turns): Limited {
  const { launch, peakContext } = turns;
  const at = launch.at ?? undefined;
  const cap = findAgentFile(launch, [], at)?.row.maxTurns ?? null;
  const window = Number(findSetting(settingsOf(launch, at), "autoCompactWindow")?.value);
  return {
    ...turns,
    cap,
    isOverCap: cap === null ? null : turns.turns > cap,
    isOverWindow: window > 0 && peakContext !== null ? peakContext > WINDOW_SLACK * window : null,
  };
}

const FEWEST_LAUNCHES = 20;
const FAR_OUT = 3;
const ROUND_TO = 10;

export interface SuggestedCap {
  turns: number;
  /** The launches that it would have stopped. */
  stops: number;
}

/**
 * Tukey's far-out fence, rounded up: it stops a runaway and leaves a long but ordinary launch alone. Twice the median
 * is its least, for a seat whose launches are all alike.
 */
export function suggestCap(turnCounts: number[]): SuggestedCap | null {
  if (turnCounts.length < FEWEST_LAUNCHES) return null;
  const [lower = 0, middle = 0, upper = 0] = [0.25, 0.5, 0.75].map((share) => quantile(turnCounts, share) ?? 0);
  const fence = Math.max(upper + FAR_OUT * (upper - lower), 2 * middle);
  const turns = Math.ceil(fence / ROUND_TO) * ROUND_TO;
  return { turns, stops: turnCounts.filter((count) => count > turns).length };
}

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
