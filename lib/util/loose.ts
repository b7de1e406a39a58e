// Records on disk are no contract: any field may be absent or of another type. These take what is usable.

export type LooseObject = { readonly [key: string]: unknown };

const NOTHING: LooseObject = Object.freeze({});
const LONGEST_NAME = 1024;
export const LONGEST_LABEL = 160;
const YEAR_2096 = 4e12;

export const isObject = (value: unknown): value is LooseObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectOf = (value: unknown): LooseObject => (isObject(value) ? value : NOTHING);

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** An id, path or other short text that is stored as it stands. */
export const nameOf = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" && value.length <= LONGEST_NAME ? value : undefined;

/** An id or keyword in a file that people also edit. */
export const typedNameOf = (value: unknown): string | undefined => nameOf(value)?.trim().normalize() || undefined;

/** One short line of free text, such as a description. */
export const labelOf = (value: unknown): string | undefined =>
  textOf(value)?.trimStart().slice(0, LONGEST_LABEL).split("\n")[0]?.trim() || undefined;

export function countOf(value: unknown): number | undefined {
  const count = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return Number.isSafeInteger(count) && (count as number) >= 0 ? (count as number) : undefined;
}

const UTC_TO_THE_MILLISECOND = /^\d{4}-\d\d-\d\dT\d\d:[0-5]\d:[0-5]\d\.\d{3}Z$/;
const lastHour = { text: "none", time: 0 };

/** Every line of a transcript has such a time, mostly in the hour of the line before, and `Date.parse` is slow. */
function usualTimeOf(text: string): number {
  if (!text.startsWith(lastHour.text)) {
    lastHour.text = text.slice(0, 13);
    lastHour.time = Date.parse(`${lastHour.text}:00Z`);
  }
  const digit = (index: number) => text.charCodeAt(index) - 48;
  const seconds = digit(14) * 600 + digit(15) * 60 + digit(17) * 10 + digit(18);
  return lastHour.time + seconds * 1000 + digit(20) * 100 + digit(21) * 10 + digit(22);
}

/** Epoch milliseconds, from ISO 8601 (local where it has no zone) or epoch seconds or milliseconds. */
export function timeOf(value: unknown): number | undefined {
  let time = Number.NaN;
  if (typeof value === "string" && UTC_TO_THE_MILLISECOND.test(value)) time = usualTimeOf(value);
  // Any other spelling, such as 01/02/2027, could be either of two days.
  else if (typeof value === "string" && /^\d{4}[-/]\d\d?[-/]\d/.test(value)) time = Date.parse(value);
  else if (typeof value === "number" || typeof value === "string") {
    const epoch = Number(value);
    time = epoch < 1e9 ? Number.NaN : Math.round(epoch < 1e11 ? epoch * 1000 : epoch);
  }
  return time > 0 && time < YEAR_2096 ? time : undefined;
}

export function parsedOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
