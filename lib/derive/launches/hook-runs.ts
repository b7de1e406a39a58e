// The runs of one launch, from hook events alone.

import type { LaunchRun, Report, Sighting } from "../../model";
import { mergeReports } from "../../text/report";
import { groupBy, maxBy, unique } from "../../util";

export type HookSighting = Sighting & Required<Pick<Sighting, "hook">>;

const KINDS = ["start", "handback", "stop", "failure"] as const;
const WARM_UP_TYPES = new Set<string | undefined>(["Explore", "Plan"]);

export const isHookEvent = (sighting: Sighting): sighting is HookSighting => sighting.hook !== undefined;
const isEnd = ({ hook }: HookSighting) => hook.event === "stop" || hook.event === "failure";
const isWhole = (run: HookSighting[]) =>
  run[0]?.hook.event === "start" && run.filter((event) => isEnd(event) && !event.hook.repeat).length <= 1;
const placeOf = (event: HookSighting) => event.at ?? event.hook.order;
const inOrder = (a: HookSighting, b: HookSighting) => placeOf(a) - placeOf(b) || a.hook.order - b.hook.order;

/** Each logger's events in order, the fullest logger first. A rotated file is known under two names. */
export function byLogger(events: HookSighting[]): HookSighting[][] {
  const identity = ({ hook, at }: HookSighting) => `${hook.logger} ${hook.event} ${hook.order} ${at}`;
  const distinct = [...new Map(events.map((event) => [identity(event), event])).values()];
  const detail = (log: HookSighting[]) => log.filter(({ hook }) => hook.report).length * 2 + (log[0]?.at ? 1 : 0);
  return [...groupBy(distinct, ({ hook }) => hook.logger)]
    .sort(([first, a], [second, b]) => b.length - a.length || detail(b) - detail(a) || first - second)
    .map(([, log]) => log.sort(inOrder));
}

/** A start opens a run. Where no start was logged, so does whatever follows a stop that was not refused. */
function cutAtStarts(events: HookSighting[]): HookSighting[][] {
  const runs: HookSighting[][] = [];
  for (const event of events) {
    const run = runs.at(-1);
    const isOver = run?.[0]?.hook.event !== "start" && run?.at(-1)?.hook.event !== "handback" && !event.hook.repeat;
    if (!run || event.hook.event === "start" || isOver) runs.push([event]);
    else run.push(event);
  }
  return runs;
}

/** Where files that each hold one kind of event share no clock, the nth of each kind belong together. */
function pairByPosition(kinds: HookSighting[][]): HookSighting[][] {
  const runs: HookSighting[][] = [];
  for (const events of kinds) {
    let index = -1;
    for (const event of events) {
      if (event.hook.event === "failure") index = runs.findIndex((run) => !run.some(isEnd));
      else if (index < 0 || !event.hook.repeat) index++;
      if (index < 0 || index === runs.length) index = runs.push([]) - 1;
      runs[index]?.push(event);
    }
  }
  return runs;
}

/** Loggers are never added together: each kind of event is taken from the one that holds most of them. */
function eventsByRun(events: HookSighting[]): HookSighting[][] {
  const logs = byLogger(events);
  // Codex starts an agent once, and names the turn of each stop.
  if (events.every(({ hook }) => hook.turn)) {
    return [...groupBy(logs.flat(), ({ hook }) => hook.turn).values()].map((run) => byLogger(run)[0] ?? run);
  }
  const kinds = KINDS.map((kind) => {
    const candidates = logs.map((log) => log.filter(({ hook }) => hook.event === kind));
    return maxBy(candidates, (candidate) => candidate.length) ?? [];
  });
  const chosen = kinds.flat().sort(inOrder);
  const runs = cutAtStarts(chosen);
  const isOneLogger = unique(chosen.map(({ hook }) => hook.logger)).length === 1;
  // The times of two files can be in different zones, so they decide only where they make whole runs.
  return isOneLogger || (chosen.every(({ at }) => at) && runs.every(isWhole)) ? runs : pairByPosition(kinds);
}

function toRun(events: HookSighting[], result: Report | undefined): LaunchRun {
  const [first, last] = [events[0] as HookSighting, events.at(-1) as HookSighting];
  const handed = events.findLast(({ hook }) => hook.event === "handback" && hook.report?.verdict);
  const reportOf = (kind: string) => events.findLast(({ hook }) => hook.event === kind)?.hook.report;
  return {
    at: first.at ?? null,
    end: last.hook.event === "start" ? null : (last.at ?? null),
    order: placeOf(first),
    endOrder: placeOf(last),
    report: mergeReports(result, handed?.hook.report ?? mergeReports(reportOf("stop"), reportOf("handback"))),
  };
}

/** Takes all the sightings of one launch. The result of its call holds the first report, where no stop does. */
export function hookRuns(sightings: Sighting[]): { count: number | null; runs: LaunchRun[] } {
  const call = sightings.find(({ via, runs }) => via === "call" && runs);
  const result = call?.runs?.[0]?.report;
  const runs = eventsByRun(sightings.filter(isHookEvent)).map((events, index) => {
    const isRefused = events.some(({ hook }) => hook.repeat);
    return toRun(events, index === 0 && !isRefused ? result : undefined);
  });
  if (runs.length || !call) return { count: runs.length || null, runs };
  const { at = null, end = null } = call;
  return { count: null, runs: [{ at, end, order: at ?? 0, endOrder: end ?? 0, report: result }] };
}

/** Whether these are the stops of a compaction or a warm-up: no launch. `sessionType` is the session's `--agent`. */
export function isClientsOwn(sightings: Sighting[], sessionType: string | null): boolean {
  if (!sightings.every(isHookEvent)) return false;
  const [starts, ends] = [sightings.filter(({ hook }) => hook.event === "start"), sightings.filter(isEnd)];
  if (starts.length === 0) return sightings.every(({ type }) => !type || type === sessionType);
  // Only the clients whose stops have no type warm these two up.
  return starts.every(({ type }) => WARM_UP_TYPES.has(type)) && ends.length > 0 && ends.every(({ type }) => !type);
}
