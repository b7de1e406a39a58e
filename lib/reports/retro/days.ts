import type { Filter, Team } from "../../model";
import { matchesItem, matchesLaunch } from "../../model";
import { addDays, compareText, dayOf, startOfDay } from "../../util";

/** The days on which anything that matches the filter happened, whatever its period. Oldest first. */
export function activeDays(team: Team, filter: Filter): string[] {
  const times: number[] = [];
  for (const launch of team.launches) {
    if (!matchesLaunch(launch, filter)) continue;
    if (launch.at !== null) times.push(launch.at);
    for (const { at } of launch.usage) if (at !== null) times.push(at);
  }
  for (const item of team.items) if (item.at !== null && matchesItem(item, filter)) times.push(item.at);

  const days: string[] = [];
  let nextDayAt = Number.NEGATIVE_INFINITY;
  for (const time of Float64Array.from(times).sort()) {
    if (time < nextDayAt) continue;
    const day = dayOf(time, filter.zone);
    days.push(day);
    nextDayAt = startOfDay(addDays(day, 1), filter.zone);
  }
  return days;
}

export interface Days {
  since: string;
  until: string;
}

export const earlierDay = (a: string, b: string): string => (compareText(a, b) < 0 ? a : b);

export const laterDay = (a: string, b: string): string => (compareText(a, b) > 0 ? a : b);

/** The days asked for, with an open end closed at the records. With none asked, the latest day with activity. */
export function chooseDays({ since, until }: Filter, active: string[]): Days | null {
  const [first, last] = [active[0], active.at(-1)];
  if (since) return { since, until: until ?? laterDay(since, last ?? since) };
  if (until) return { since: earlierDay(until, first ?? until), until };
  return last ? { since: last, until: last } : null;
}

export const countWithin = (active: string[], { since, until }: Days): number =>
  active.filter((day) => day >= since && day <= until).length;
