// How each forge words the commit that lands a pull request.

import type { CommitFact } from "../../lib/model";
import { titleKey } from "../../lib/text/commit-commands";

export interface Subject {
  title?: string;
  pr?: number;
  branch?: string;
  /** The title is not in the subject: the body opens with it. */
  titleFollows?: boolean;
}

const FORMS: [form: RegExp, titleFollows: boolean][] = [
  // GitHub
  [/^Merge pull request #(?<pr>\d{1,9})(?: (?:in \S+ )?from (?:[^\s/]+\/)?(?<branch>\S+))?/, true],
  // Gitea and Forgejo
  [/^Merge pull request '(?<title>.+)' \(#(?<pr>\d{1,9})\) from (?:[^\s:]+:)?(?<branch>\S+)/, false],
  // Bitbucket
  [/^Merged in (?<branch>\S+) \(pull request #(?<pr>\d{1,9})\)/, true],
  // Bitbucket Data Center, whose body names the branch
  [/^Pull request #(?<pr>\d{1,9}): (?<title>.+)/, false],
  // bors
  [/^(?:Merge|Auto merge of) #(?<pr>\d{1,9})(?: - [^\s:]+:(?<branch>[^\s,]+)|(?: #\d+)*$)/, true],
  // Azure DevOps
  [/^Merge pull request (?<pr>\d{1,9}) from (?<branch>\S+) into /, true],
  [/^Merged PR (?<pr>\d{1,9}): (?<title>.+)/, false],
  // GitLab
  [/^Merge branch '(?<branch>[^']+)' into '/, true],
  // Git itself
  [/^Merge remote-tracking branch '[^'/]+\/(?<branch>[^']+)'/, false],
  [/^Merge branch '(?<branch>[^']+)'/, false],
  // A squash, and the title that Bitbucket quotes in a revert
  [/^(?<title>.+)\((?:pull request )?#(?<pr>\d{1,9})\)$/, false],
];

export function readSubject(subject: string): Subject {
  for (const [form, titleFollows] of FORMS) {
    const groups = form.exec(subject)?.groups;
    if (!groups) continue;
    const pr = groups.pr ? Number(groups.pr) : undefined;
    return { title: groups.title?.trim(), pr, branch: groups.branch, titleFollows };
  }
  return { title: subject };
}

const MERGE_OF_BRANCH =
  /\b(?:merg(?:e|ed|ing)|sync(?:ed)?|pull(?:ed)?|updated?)(?: (?:remote|remote-tracking|branch|latest|changes|with|from|in))* ['"`]?(?<from>[^\s'"`]+)['"`]?(?: of \S+)?(?: into ['"`]?(?<into>[^\s'"`]+))?/i;

/** For a merge that says it brings in one of these branches, or a remote's copy of one: the branch that it names as its target. */
export function readCatchUp(subject: string, branches: (string | undefined)[]): { into?: string } | undefined {
  const { from = "", into } = MERGE_OF_BRANCH.exec(subject)?.groups ?? {};
  const name = from.replace(/^(?:refs\/)?(?:heads\/|(?:remotes\/)?(?:origin|upstream)\/)/, "");
  return [...branches, into].includes(name) ? { into } : undefined;
}

const FIX = /^[[(]?(?:fix|fixes|fixed(?!-)|(?:hot|bug)[ -]?fix)(?![\p{L}\p{N}_])/iu;
const FIX_BRANCH = /^(?:fix[/-]|hotfix|bugfix)/i;
const TICKET = /^[[(]?(?:[A-Z][A-Z0-9]{1,11}-|#)\d{1,7}\b[\])]?/;
const SCOPE = /^(?:\[[^\]]{1,60}\]|\([^)]{1,60}\)|:\w{1,30}:|[\w@./,-]{1,60}(?:\([^)]{0,60}\))?:(?=\s))/;
/** `docs: fix a typo` has a type of its own, where `cart: fix the total` has a scope. */
const OTHER_TYPE = /^(?:feat|feature|docs?|style|refactor|perf|tests?|build|ci|chore|revert)(?:\([^)]{0,60}\))?!?:/i;
const SEPARATOR = /^[^\p{L}\p{N}[(#@.:]*(?::\s+)?/u;
const MOST_PREFIXES = 4;

/** The title, then what is left of it after each ticket or scope that opens it. */
export function stripPrefixes(title: string): string[] {
  const openings: string[] = [];
  let rest = title;
  for (let count = 0; count <= MOST_PREFIXES; count++) {
    rest = rest.replace(SEPARATOR, "");
    const ticket = TICKET.exec(rest);
    if (!ticket) openings.push(rest);
    const prefix = ticket ?? SCOPE.exec(rest);
    if (!prefix) break;
    rest = rest.slice(prefix[0].length);
  }
  return openings;
}

const isFixTitle = (title: string) =>
  FIX.test(stripPrefixes(title).find((rest) => FIX.test(rest) || OTHER_TYPE.test(rest)) ?? "");

export const isFix = (title: string, branch = ""): boolean => isFixTitle(title) || FIX_BRANCH.test(branch);

const REVERT =
  /^(?:\[?[A-Z][A-Z0-9]{1,11}-\d{1,7}\]?:? )?(?<verb>[Rr]evert(?:s|ed)?|REVERT|Reapply)(?:\([^)]{0,60}\))?!?:? +(?<rest>.+)/;
const NAME_OF_WORK = /(?=["“#]|(?:PR|pr) |[0-9a-f]{7,64}\b|[A-Z][A-Z0-9]{1,11}-\d)/.source;
/** After a scope only these are reverts: `fix: revert to the old sort` takes back no commit. */
const SCOPED_REVERT = new RegExp(`^(?:[Rr]everts?|REVERT) +${NAME_OF_WORK}`);
/** These verbs have other uses, as in "Undo a move with Ctrl+Z", so they count only before the name of some work. */
const OTHER_VERB = new RegExp(`^(?:[Rr]oll(?:ed)? ?back|[Bb]ack(?:ed)? ?out|[Uu]ndo):?(?: of)? +${NAME_OF_WORK}`);
const QUOTED = /^["“'](.+)["”'][^"”']*$/;
const NAMED_PR = /(?:(?<![\w/])(?<!\b(?:issue|for|fixes|closes) )#|\b(?:PR|pull request) )(\d{1,9})\b/gi;
const NAMED_HASH = /\b[0-9a-f]{7,64}\b/g;

/** What a revert's title says that it takes back. Undefined for any other title. */
export function readRevertTitle(title: string): CommitFact["reverts"] {
  if (!/revert|Reapply|back|undo/i.test(title)) return undefined;
  const openings = stripPrefixes(title).map((opening) => opening.replace(OTHER_VERB, "Revert "));
  const scoped = openings.find((opening) => SCOPED_REVERT.test(opening));
  const { verb, rest } = (REVERT.exec(title) ?? REVERT.exec(scoped ?? ""))?.groups ?? {};
  if (!rest) return undefined;
  const quoted = QUOTED.exec(rest)?.[1];
  if (verb === "Reapply" && !quoted) return undefined;
  const target = readSubject(quoted ?? rest);
  const targetTitle = target.title ?? quoted ?? rest;
  // "Revert to the old sort" is a piece of work like any other, so only a quoted title makes the inner one a revert.
  const inner = /["“]/.test(targetTitle) ? readRevertTitle(targetTitle) : undefined;
  const restores = (verb === "Reapply") !== (inner !== undefined && !inner.restores);
  // A number or a hash inside the quotes belongs to the old title, and may be an issue's.
  const ownWords = quoted ? "" : rest;
  const prs = target.pr === undefined ? [...ownWords.matchAll(NAMED_PR)].map(([, pr]) => Number(pr)) : [target.pr];
  return {
    shas: ownWords.match(NAMED_HASH) ?? undefined,
    prs: prs.length ? prs : undefined,
    title: titleKey(targetTitle),
    branch: target.pr === undefined ? target.branch : undefined,
    ticket: TICKET.exec(targetTitle)?.[0].match(/[A-Z][A-Z0-9]+-\d+/)?.[0],
    restores: restores || undefined,
  };
}
