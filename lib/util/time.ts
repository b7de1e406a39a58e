import { TZDateMini } from "@date-fns/tz";

export const HOUR = 3_600_000;
export const DAY = 86_400_000;

/** Epoch milliseconds: `from` is inside, `to` is not. */
export interface Period {
  from: number;
  to: number;
}

/** Days are `YYYY-MM-DD`. An absent zone is the system's. */
export function dayOf(time: number, zone?: string): string {
  const date = zone ? new TZDateMini(time, zone) : new Date(time);
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
}

export function startOfDay(day: string, zone?: string): number {
  const utc = new Date(day);
  const parts = [utc.getUTCFullYear(), utc.getUTCMonth(), utc.getUTCDate()] as const;
  return (zone ? new TZDateMini(...parts, zone) : new Date(...parts)).getTime();
}

export const addDays = (day: string, days: number): string =>
  new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

/** With no period, everything is inside. With one, what has no time is not. */
export const isWithin = (time: number | null | undefined, period: Period | null): boolean =>
  period === null || (time !== null && time !== undefined && time >= period.from && time < period.to);

export function earliest<Time extends number | null | undefined>(a: Time, b: number | null | undefined): Time | number {
  return b === null || b === undefined || (a !== null && a !== undefined && a <= b) ? a : b;
}

export function latest<Time extends number | null | undefined>(a: Time, b: number | null | undefined): Time | number {
  return b === null || b === undefined || (a !== null && a !== undefined && a >= b) ? a : b;
}

export const isoOf = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());
