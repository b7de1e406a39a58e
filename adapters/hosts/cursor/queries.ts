// A user's line: the query, and the only time that a Cursor transcript holds.
import { timeOf } from "../../../lib/util";

const [OPEN, CLOSE] = ["<user_query>", "</user_query>"];
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const TIMESTAMP =
  /<timestamp>\w+, ([a-z]{3})[a-z]* (\d\d?), (\d{4}),? (?:at )?(\d\d?):(\d\d)\s?([ap]m)? \(UTC(?:([+-])(\d\d?):?(\d\d)?)?\)/i;

export function queryIn(text: string): string | undefined {
  const [start, end] = [text.indexOf(OPEN), text.lastIndexOf(CLOSE)];
  return start < 0 ? undefined : text.slice(start + OPEN.length, end < start ? undefined : end);
}

/** `Monday, Dec 14, 2026, 9:06 AM (UTC+2)`, which `Date.parse` would take for local time. */
export function timeIn(text: string): number | undefined {
  const [, name = "", day, year, hour, minute, half, sign, hours = 0, minutes = 0] = TIMESTAMP.exec(text) ?? [];
  const month = MONTHS.indexOf(name.toLowerCase());
  if (month < 0) return undefined;
  const clock = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = (Number(hours) * 60 + Number(minutes)) * (sign === "-" ? -1 : 1);
  return timeOf(Date.UTC(Number(year), month, Number(day), clock, Number(minute) - offset));
}
