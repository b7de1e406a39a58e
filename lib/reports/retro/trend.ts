import {
  type Filter,
  matchesItem,
  matchesLaunch,
  type Part,
  type Setting,
  settingKey,
  settingOf,
  type Team,
  totalOf,
  withDays,
} from "../../model";
import { addDays, addTo, compareText, DAY, dayOf, groupBy, startOfDay } from "../../util";
import { type Outcomes, sumOutcomes } from "../outcomes/outcomes";
import { compareSettings, itemsIn, wholeItem } from "../outcomes/rows";
import { partSpends, type Spending, sumSpends } from "../outcomes/spending";
import type { Measure } from "../outcomes/stints";

/** The days on which anything that matches the filter happened, whatever its period. Oldest first. */
export function activeDays(team: Team, filter: Filter): string[] {
  const times: number[] = [];
  for (const launch of team.parts) {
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

export interface Step extends Days {
  outcomes: Outcomes;
  /** By `settingKey`. */
  spending: Map<string, Spending>;
}

export interface Trend {
  daysPerStep: number;
  steps: Step[];
  settings: Setting[];
}

const SHORTEST = 28;
const MOST_STEPS = 60;

/** For each span, the team with only what may fall in it, so that sixty steps are not sixty passes over everything. */
function shareOut(team: Team, spans: Days[], zone: string | undefined): { span: Days; share: Team }[] {
  const starts = spans.map(({ since }) => startOfDay(since, zone));
  const placeOf = (time: number | null) => starts.findLastIndex((start) => time !== null && start <= time);
  const items = groupBy(team.items, ({ at }) => placeOf(at));
  const parts = new Map<number, Part[]>();
  for (const part of team.parts) {
    const last = placeOf(part.end ?? part.at);
    for (let place = placeOf(part.at); place <= last; place++) addTo(parts, place, part);
  }
  return spans.map((span, place) => ({
    span,
    share: { ...team, parts: parts.get(place) ?? [], items: items.get(place) ?? [] },
  }));
}

/** The period, and at least the four weeks that end with it. Null until two of those days have activity. */
export function buildTrend(team: Team, filter: Filter, days: Days, active: string[]): Trend | null {
  const [first = days.since, last = days.until] = [active[0], active.at(-1)];
  const until = earlierDay(last, days.until);
  const since = laterDay(first, earlierDay(days.since, addDays(until, 1 - SHORTEST)));
  if (countWithin(active, { since, until }) < 2) return null;

  const length = (Date.parse(until) - Date.parse(since)) / DAY + 1;
  const daysPerStep = length <= MOST_STEPS ? 1 : 7 * Math.ceil(length / 7 / MOST_STEPS);
  const spans: Days[] = [];
  // From the end, so that the latest step is a whole one.
  for (let end = until; end >= since; end = addDays(end, -daysPerStep)) {
    spans.unshift({ since: laterDay(since, addDays(end, 1 - daysPerStep)), until: end });
  }
  const settings = new Map<string, Setting>();
  const steps = shareOut(team, spans, filter.zone).map(({ span, share }): Step => {
    const within = withDays(filter, span.since, span.until);
    const bySetting = groupBy(partSpends(share, within), ({ launch }) => settingKey(launch));
    for (const [key, [spend]] of bySetting) if (spend) settings.set(key, settingOf(spend.launch));
    return {
      ...span,
      outcomes: sumOutcomes(itemsIn(share, within).map((item) => wholeItem(item, within))),
      spending: new Map([...bySetting].map(([key, spends]) => [key, sumSpends(spends)])),
    };
  });
  return { daysPerStep, steps, settings: [...settings.values()].sort(compareSettings) };
}

export function amountOf(spending: Spending | undefined, measure: Measure): number | null {
  if (!spending) return null;
  return measure === "tokens" ? spending.tokens && totalOf(spending.tokens) : spending[measure];
}
