// Takes secrets out of a text. A long token stays only where it reads as words, so an unknown kind of key goes too.
// Masking never lengthens a text, and masking twice changes nothing.

import { shortHashOf } from "./hash";
import { LONGEST_LABEL } from "./loose";

const HIDDEN = "***";
/** Enough to tell a commit from every other, and too little of a key to use. */
export const KEPT_HASH_LENGTH = 10;
const SHORTEST_TOKEN = 16;

/** The same for one token wherever it stands, so a branch that holds one is still one branch. */
const standIn = (token: string) => `masked_${shortHashOf(token).padStart(6, "0").slice(-6)}`;

const PRIVATE_KEY = /(PRIVATE KEY(?: BLOCK)?-----)(?!\*\*\*)(?:[^-]|-(?!----)){3,}/g;
const IN_ADDRESS = /(:\/\/[^\s/:@]{0,100}:)(?:[^\s/]{3,200}(?=@)|(?!\d+\W?$)[^\s/@]{3,200}$)/g;
/** A password may hold a slash, where a port is followed by a path. A token may stand where a user's name would. */
const BEFORE_HOST = /(:\/\/[^\s/:@]{0,100}:(?!\d+\/|\*\*\*))\S{3,200}(?=@)|(:\/\/)(?=[\w-]*\d)[\w-]{12,200}(?=@)/g;
const AFTER_OPTION =
  /((?:\s(?:-u|--user)[ =]["']?[^\s:]{1,100}:)|--pass(?:word|phrase) (?!(?:option|flag|to|and|for)\b|-)|\b(?:mysql\w*|mariadb|sshpass)\b[^\n]{0,100}? -p ?)\S{3,}/g;
const SECRET_NAME =
  "pass(?:word|wd|phrase)|pwd|[_-]pass|secret|token|credentials?|(?:api|access|private|[_-])key|authorization";
const NAMED = new RegExp(
  `((?:${SECRET_NAME}|\\bkey|bearer)["']?(\\s{0,3}[:=]\\s{0,3}| (?:is |to )?)(?:(?:bearer|basic) )?)("[^"\\n]{3,200}"|'[^'\\n]{3,200}'|[^\\s"']{3,200})`,
  "gi",
);
/** A ticket, a pull request, a version, a stand-in or a file. */
const REFERENCE = /^\W{0,3}(?:[A-Z]{2,10}-\d{1,7}|#\d+|v?\d+\.[\d.]+|masked_\w+|[\w./-]+\.[a-z]{1,4})\W{0,3}$/;
const ISSUED = new RegExp(
  `(?<![A-Za-z0-9])(?:${[
    "(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec|npm|hf|shpat|dop_v1)_[A-Za-z0-9]{16}\\w*",
    "github_pat_\\w{8,}",
    "(?:sk-(?:ant|proj|svcacct|or)|glpat|xox[a-z]|xapp)-[\\w-]{10,}",
    "sk-[A-Za-z0-9]{16}[\\w-]*",
    "(?:AKIA|ASIA)[A-Z0-9]{12,}",
    "AIza[\\w-]{16,}",
    "(?:SG\\.|eyJ)[\\w-]{10,}\\.[\\w.-]+",
    "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
  ].join("|")})`,
  "g",
);
const LONG_HASH = /(?<![A-Za-z0-9])(?:0x)?([0-9a-f]{20,})(?![A-Za-z0-9])/gi;
const TOKEN = new RegExp(`[\\w+/-]{${SHORTEST_TOKEN},}`, "g");
/** Generated passwords, signed addresses and some keys hold any punctuation. */
const PUNCTUATED = new RegExp(`[!#-&(-_a-~]{${SHORTEST_TOKEN},}`, "g");
const FEWEST_MIXED = 12;
/** A short word, a number, a short hash, a stand-in, or the id that a hosted agent ends its branch's name with. */
const PLAIN_PIECE = /^(?:[A-Z]?[a-z]{1,10}\d{0,4}|[A-Z]{1,10}\d{0,4}|\d{1,19}|[0-9a-f]{1,19}|01[A-Za-z0-9]{22})$/;
const CUT_TOKEN = /(?<![\w+/-])(?=[\w+/-]*(?:\d|[a-z][A-Z]))[\w+/-]{8,40}$/;

function readsAsWords(piece: string): boolean {
  const isPadding = piece.length >= SHORTEST_TOKEN && new Set(piece).size <= 4;
  if (isPadding || PLAIN_PIECE.test(piece)) return true;
  if ((piece.match(/\d+/g)?.length ?? 0) > 2 || /[b-df-hj-np-tv-xz]{6}/.test(piece)) return false;
  const words = piece.match(/[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}/g)?.filter((word) => /[aeiouy]/i.test(word)) ?? [];
  return words.join("").length >= piece.length * 0.65;
}

/** From the first piece that is no word to the last, since a key may hold slashes and dashes. */
function maskNoise(token: string, fewestMixed = SHORTEST_TOKEN): string {
  const pieces = [...token.matchAll(/masked_[0-9a-z]{6}|[A-Za-z0-9]+/g)];
  const noise = pieces.filter(([piece]) => !piece.includes("_") && !readsAsWords(piece));
  const [first, last] = [noise[0], noise.at(-1)];
  if (!first || !last) return token;
  const [all, end] = [noise.map(([piece]) => piece).join(""), last.index + last[0].length];
  const isMixed = end - first.index >= SHORTEST_TOKEN && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(all));
  if (all.length < (isMixed ? fewestMixed : SHORTEST_TOKEN)) return token;
  return token.slice(0, first.index) + standIn(token.slice(first.index, end)) + token.slice(end);
}

/** After `=` it is a value. Elsewhere it may be prose, as in "token: refresh it" or "the key SHOP-12". */
function isValue(lead: string, separator: string, value: string): boolean {
  if (value.startsWith(HIDDEN)) return false;
  if (separator.includes("=")) return true;
  if (REFERENCE.test(value)) return false;
  // No word of prose is this long.
  if (separator.includes(":") && /^[a-z]{16,}$/i.test(value)) return true;
  const isPassword = /^pass/i.test(lead);
  return isPassword ? /^["']|\d|[!@#$%^&*]./.test(value) : value.length >= 10 && /\d/.test(value);
}

/** Only what the words around it call a secret. Whole hashes of commits stay. */
export const maskNamedSecrets = (text: string): string =>
  text
    .replace(PRIVATE_KEY, `$1${HIDDEN}`)
    .replace(IN_ADDRESS, `$1${HIDDEN}`)
    .replace(BEFORE_HOST, `$1$2${HIDDEN}`)
    .replace(AFTER_OPTION, `$1${HIDDEN}`)
    .replace(NAMED, (_, lead: string, separator: string, value: string) =>
      isValue(lead, separator, value) ? lead + HIDDEN : lead + maskNamedSecrets(value),
    );

const MAY_HOLD_SECRET = new RegExp(`\\S{14}|:\\/\\/| -[-up]|key|bearer|eyJ|${SECRET_NAME}`, "i");

export function maskSecrets(text: string): string {
  const mayBeCut = text.length === LONGEST_LABEL;
  if (!mayBeCut && !MAY_HOLD_SECRET.test(text)) return text;
  return maskNamedSecrets(mayBeCut ? text.replace(CUT_TOKEN, HIDDEN) : text)
    .replace(ISSUED, standIn)
    .replace(LONG_HASH, (_, hash: string) => hash.slice(0, KEPT_HASH_LENGTH))
    .replace(TOKEN, (token) => maskNoise(token))
    .replace(PUNCTUATED, (token) => maskNoise(token, FEWEST_MIXED));
}
