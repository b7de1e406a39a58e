import { countOf, messageOf, parsedOrUndefined } from "../../../lib/util";
import { DEEPEST_NESTING, MOST_VALUES } from "../limits";
import { containerEnd, lastScan, PAST_LIMIT } from "./scan";

export const DAMAGED = "A record is cut off or is not JSON.";
const TOO_COMPLEX = `A record nests deeper than ${DEEPEST_NESTING} levels or holds over ${MOST_VALUES / 1e6} million values.`;

export interface Values {
  /** With where each starts and ends in the text. */
  values: { value: unknown; start: number; end: number }[];
  /** Where data was lost, in order. */
  damage: { at: number; reason: string }[];
}

/** A torn record is scanned again from each object in it. Crafted input could make that quadratic. */
const MOST_RESCANS = 16;
const OBJECT_START = /\{\s{0,64}"/g;

/** White space, NUL padding and byte order marks lose nothing. */
function afterPadding(text: string, from: number): number {
  let at = from;
  for (let code = text.charCodeAt(at); code <= 32 || code === 0xfeff; code = text.charCodeAt(at)) at++;
  return at;
}

/** The objects and lists in a text, one after another. After damage, whole records are picked out by `isRecord`. */
export function parseValues(text: string, isRecord: (value: unknown) => boolean): Values {
  const found: Values = { values: [], damage: [] };
  let [isLost, scanned] = [false, 0];
  for (let start = afterPadding(text, 0); start < text.length; ) {
    const opens = text[start] === "{" || text[start] === "[";
    const end = opens ? containerEnd(text, start, text.length) : -1;
    if (opens) scanned += lastScan.stoppedAt - start;
    const next = end < 0 ? end : afterPadding(text, end);
    // Inside a torn record, a nested object is followed by a comma or a closing bracket.
    const isNested = isLost && /[,}\]]/.test(text[next] ?? "");
    const value = end < 0 || isNested ? undefined : parsedOrUndefined(text.slice(start, end));
    if (value !== undefined && (!isLost || isRecord(value))) {
      found.values.push({ value, start, end });
      [isLost, start] = [false, next];
      continue;
    }
    if (!isLost) found.damage.push({ at: start, reason: end === PAST_LIMIT ? TOO_COMPLEX : DAMAGED });
    if (end === PAST_LIMIT || scanned > MOST_RESCANS * text.length) break;
    isLost = true;
    OBJECT_START.lastIndex = isNested ? end : start + 1;
    start = OBJECT_START.exec(text)?.index ?? text.length;
  }
  return found;
}

/** Where the first value of a text goes wrong. The parser's own message is not shown, because it quotes the text. */
export function locateFault(text: string): number | undefined {
  if (containerEnd(text, afterPadding(text, 0), text.length) < 0) return lastScan.stoppedAt;
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return countOf(/at position (\d+)/.exec(messageOf(error))?.[1]);
  }
}
