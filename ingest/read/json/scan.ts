// Finds where a JSON value ends, without building it.
import { DEEPEST_NESTING, MOST_VALUES } from "../limits";

export const MALFORMED = -1;
export const PAST_LIMIT = -2;

const BACKSLASH = 92;
const QUOTE = 34;
const [OPEN, CLOSE, COMMA, COLON, SPACE, LITERAL] = [1, 2, 3, 4, 5, 6];
const KINDS = new Uint8Array(128);
for (const [index, characters] of ["{[", "}]", ",", ":", " \t\r\n", "0123456789+-.Etruefalsn"].entries()) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = index + 1;
}

/** The position after the closing quote of the string that opens at `start`. */
function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return MALFORMED;
}

/** How far the last scan got, so that a caller that retries can bound its work. */
export const lastScan = { stoppedAt: 0 };

/**
 * The position after the object or list that opens at `start`. A record that was cut off and had another glued to it
 * is malformed here: the second one's opening leaves a bracket unclosed, or a value right after a value.
 */
export function containerEnd(text: string, start: number, limit: number): number {
  let [depth, values, afterValue] = [0, 0, false];
  let end = MALFORMED;
  let at = start;
  while (at < limit) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      if (afterValue) break;
      at = stringEnd(text, at);
      if (at < 0) at = limit;
      afterValue = true;
      continue;
    }
    const kind = KINDS[code];
    if (kind === OPEN) {
      if (afterValue) break;
      depth++;
    } else if (kind === CLOSE) {
      afterValue = true;
      if (--depth === 0) {
        end = at + 1;
        break;
      }
    } else if (kind === COMMA || kind === COLON) afterValue = false;
    else if (kind !== SPACE && (kind !== LITERAL || afterValue)) break;
    if (kind !== LITERAL && kind !== SPACE && (depth > DEEPEST_NESTING || ++values > 3 * MOST_VALUES)) {
      end = PAST_LIMIT;
      break;
    }
    at++;
  }
  lastScan.stoppedAt = at;
  return end;
}

/** Whether a line is one object or list, with nothing torn off or glued on. Its strings are not looked into. */
export const isOneValue = (line: string): boolean => containerEnd(line, 0, line.length) === line.length;

/** True of nearly every line, and far cheaper than a scan: it is too short, and has too few brackets, to pass a limit. */
export function isPlainlyWithinLimits(text: string): boolean {
  let brackets = 0;
  for (const bracket of ["{", "["]) {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) {
      if (++brackets > DEEPEST_NESTING) return false;
    }
  }
  return text.length <= MOST_VALUES;
}
