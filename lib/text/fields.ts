// `Label: value` lines, as agents write them: plain, indented, bulleted or bold.

import type { Report, Vocabulary } from "../model";
import { findFirst, KEPT_HASH_LENGTH } from "../util";

const LONGEST_VALUE = 300;
const NO_ITEM = /^(?:none|null|n\/a|unknown|unmeasured|unrecorded|tbd)$/i;

export function fieldPattern(label: string): RegExp {
  const lead = "[ \\t>*_#•+-]{0,24}(?:\\d{1,2}[.)] )?[*_]{0,2}";
  // The label comes first, because searching for it is several times faster than trying every position for a line's start.
  const labelled = `(?:${label})[*_]{0,2}:`;
  return new RegExp(`${labelled}(?<=^${lead}${labelled})[*_ \\t]{0,8}(.{1,${LONGEST_VALUE}})`, "im");
}

export const fieldIn = (text: string, pattern: RegExp): string | undefined => pattern.exec(text)?.[1]?.trim();

const ITEM = fieldPattern("(?:WUWEI-)?Item");
const HEAD = fieldPattern("Head");

/** The id that opens a value. A plain word with more words after it is a sentence, not an id. */
export function parseId(value: string | undefined): string | undefined {
  const match = /^[`"']?(#?[\p{L}\p{N}](?:[\p{L}\p{N}_./-]*[\p{L}\p{N}])?)[`"'*_]*(.*)/u.exec(value ?? "");
  const [, id, rest = ""] = match ?? [];
  if (!id || NO_ITEM.test(id)) return undefined;
  return /[\d_/-]/.test(id) || !/^\s*[\p{L}\p{N}]/u.test(rest) ? id : undefined;
}

export const itemIn = (text: string): string | undefined => parseId(fieldIn(text, ITEM));

/** The item that a branch is named for, by some framework's convention. */
export const markedInBranch = (text: string, { dialects }: Vocabulary): Pick<Report, "item" | "marker"> | undefined =>
  findFirst(dialects, ({ marker }) => {
    const item = parseId(marker?.inBranch?.(text));
    return item ? { item, marker: marker?.name } : undefined;
  });

/** Only its start, since a key can look like a commit. */
export const hashIn = (text: string | undefined): string | undefined =>
  /\b[0-9a-f]{7,64}\b/i
    .exec(text ?? "")?.[0]
    .toLowerCase()
    .slice(0, KEPT_HASH_LENGTH);

/** One may be a short hash. */
export const isSameHead = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a);

export const headIn = (text: string): string | undefined => hashIn(fieldIn(text, HEAD));

/** The one id of the team's own pattern in the text. */
export function findPatternedId(text: string, pattern: string | undefined): string | undefined {
  if (!pattern) return undefined;
  const whole = new RegExp(`(?<![A-Za-z0-9])(?:${pattern})(?![A-Za-z0-9])`, "gi");
  const ids = [...text.matchAll(whole)].map((match) => match[0]).filter(Boolean);
  return ids.every((id) => id.toLowerCase() === ids[0]?.toLowerCase()) ? ids[0]?.slice(0, LONGEST_VALUE) : undefined;
}
