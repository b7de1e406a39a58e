// What a text refers to. Names are kept as hashes, because the text itself is never stored.
import type { Mentions, PullRequest } from "../model";
import { hashOf, maskSecrets } from "../util";

const MOST_NAMES = 200;
const TICKET = /(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]{1,11}-\d{1,7}(?![A-Za-z0-9])/g;
const PULL_REQUEST =
  /(?:(?<!\b(?:issue|step|finding|item) )#|\b(?:PR|pull request)[ -]?#?|\/(?:pulls?|merge_requests|pull-?requests?)\/|\b(?:MR|merge request) !?)(\d{1,7})(?!\w)/gi;
const WORD = /[\p{L}\p{N}_](?:[\p{L}\p{N}_/-]|\.(?!\.)){0,200}/gu;

export const nameKey = (name: string): number => hashOf(name.toLowerCase());

/** `SHOP-12` in `feat/SHOP-12-coupon`. */
export const ticketsIn = (text: string): string[] => text.match(TICKET) ?? [];

function isSetApart(text: string, start: number): boolean {
  return /(?:["'`]|\.\.|\b(?:branch|on):? )$/i.test(text.slice(Math.max(0, start - 9), start));
}

/**
 * A plain word counts only in quotes or after "branch" or "on", unless `everyWord` is set: the words of a prompt could
 * be guessed back from their hashes, and a branch named `tests` is not meant by every brief that asks for tests.
 */
export function findMentions(whole: string, { everyWord = false } = {}): Mentions {
  // Branches are stored masked, and a password's hash would let someone check their guesses.
  const text = maskSecrets(whole);
  const names = new Set<number>();
  for (const { 0: found, index } of text.matchAll(WORD)) {
    if (names.size >= MOST_NAMES) break;
    if (!everyWord && !/[\d_/-]/.test(found) && !isSetApart(text, index)) continue;
    const word = found.replace(/^(?:refs\/heads|origin|upstream)\//, "").replace(/[./-]$/, "");
    for (const name of [word, ...ticketsIn(word), ...(everyWord ? word.split("/") : [])]) names.add(nameKey(name));
  }
  const prs = new Set([...text.matchAll(PULL_REQUEST)].slice(0, MOST_NAMES).map((match) => Number(match[1])));
  return { names: names.size ? [...names] : undefined, prs: prs.size ? [...prs] : undefined };
}

/** What follows a repository's address in that of a pull request, on each forge. */
const REQUEST_ADDRESS =
  /(https?:\/\/[^\s"'<>()]{1,300}?)\/(?:-\/)?(?:pulls?|merge_requests|pull-?requests?)\/(\d{1,7})(?!\w)/gi;

/** Each pull request whose address stands in the text. An API's address does not name its repository as people do. */
export const pullRequestsAt = (text: string): PullRequest[] =>
  [...text.matchAll(REQUEST_ADDRESS)].map(([, address = "", number]) => ({
    number: Number(number),
    repo: /\/_apis\/|\/\/api\.|\/api\//.test(address) ? undefined : normaliseOrigin(address),
  }));

/** From `owner/name#12`, `#12`, `12` or a pull request's address. */
export function parsePullRequest(text: string): PullRequest | undefined {
  const match = /(?:(?<![\w.-])([\w.-]{1,100}\/[\w.-]{1,100})(?:#|\/pull\/)|#|^)(\d{1,7})(?![\w/])/.exec(text);
  return match ? { number: Number(match[2]), repo: match[1]?.toLowerCase() } : pullRequestsAt(text)[0];
}

/** The parts of a path that differ between one repository's addresses on a forge. */
const FORGE_PATHS: [RegExp, string][] = [
  // Azure DevOps, where a project's first repository may leave out the project
  [/^v3\/(?=[^/]+\/[^/]+\/[^/]+$)|\bdefaultcollection\//g, ""],
  [/^([^/]+)\/_git\/([^/]+)$/, "$1/$2/$2"],
  [/\/_git\//, "/"],
  // Bitbucket Data Center
  [/^(?:[^/]+\/)?scm\/(?=[^/]+\/[^/]+$)/, ""],
  [/^(?:[^/]+\/)?projects\/([^/]+)\/repos\//, "$1/"],
];

/** `owner/name`, or a longer path where the forge has groups, from any spelling of a remote. No host and no credentials are kept. */
export function normaliseOrigin(remote: string): string | undefined {
  const address = remote.trim().toLowerCase();
  if (/^(?:[./~]|[a-z]:[\\/]|file:)/.test(address)) return undefined;
  const [path = ""] = address.replace(/^[\w+]+:\/\/(?:[^@]*@)?[^/]*|^[^/]*:/, "").split(/[?#]/);
  const organisation = /^https:\/\/(?:[^/]*@)?([\w-]+)\.visualstudio\.com\//.exec(address)?.[1];
  const parts = [organisation, ...path.split("/")].filter(Boolean);
  const plain = FORGE_PATHS.reduce((rest, [part, instead]) => rest.replace(part, instead), parts.join("/"));
  return parts.length < 2 ? undefined : plain.replace(/\.git$/, "");
}
