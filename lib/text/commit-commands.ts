// The commits that an agent's shell command makes, from the command and from what git printed.

import type { Work } from "../model";
import { hashOf } from "../util";
import { answersReview } from "./reviews";

const COMMIT = /\bgit(?: -[Cc] (?:"[^"\n]*"|'[^'\n]*'|[^\s"'])+| --no-pager){0,6} commit\b(?![\w-])/g;
const MESSAGE = /^[^\n;&|]{0,200}?\s(?:-[a-z]{0,4}m|--message)[ =]?(?:"((?:[^"\\\n]|\\.)*)|\$?'([^'\n]*)|([^\s;&|]+))/;
const HERE_DOCUMENT = /^[^\n;&|]{0,200}?<<-?\s?["']?\w+["']?[^\n]*\n\s*([^\n]+)/;
const PRINTED = /^\[(detached HEAD|\S{1,200})(?: \(root-commit\))? ([0-9a-f]{7,40})\] ([^\n]*)/gm;
const SWITCHED = /^(?:Switched to(?: a new| and reset)? branch|Already on) '([^'\n]{1,200})'/gm;
const QUIET_SWITCH = /\bgit(?: -C \S+)? (?:switch|checkout) ([^\n;&|)]{1,300})/g;
const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'/gs;
const LONGEST_CALL = 2000;

/** Titles are compared by this, and never kept. */
export const titleKey = (title: string): number => hashOf(title.normalize("NFKC").toLowerCase());

function describeSubject(subject: string | undefined): Pick<Work, "title" | "followsReview"> {
  const text = subject?.trim();
  return text ? { title: titleKey(text), followsReview: answersReview(text) || undefined } : {};
}

function findSubject(options: string): string | undefined {
  const [, doubleQuoted, singleQuoted, bare] = MESSAGE.exec(options) ?? [];
  const given = doubleQuoted?.replace(/\\(["`$\\])/g, "$1") ?? singleQuoted ?? bare;
  return given === undefined || given.includes("<<") ? HERE_DOCUMENT.exec(options)?.[1] : given.split("\\n")[0];
}

export function commitsInCommand(command: string): Work[] {
  if (!command.includes(" commit")) return [];
  return [...command.matchAll(COMMIT)].flatMap(({ 0: call, index }) => {
    const options = command.slice(index + call.length, index + LONGEST_CALL).replace(/\\\r?\n\s*/g, " ");
    const flags = options.replace(QUOTED, "");
    const has = (flag: string) => new RegExp(`^[^\\n;&|"']*${flag}\\b`).test(flags);
    if (has("--dry-run") || has("--help")) return [];
    return { did: "commit", ...describeSubject(findSubject(options)), amends: has("--amend") || undefined };
  });
}

/**
 * What git printed beats the command. `-q` or a pipe hides it, and a chain of commands can fail after its commit. A
 * subject is safe to keep all the same, since it counts only where git's history has it.
 */
export function confirmCommits(asked: Work[], output: string, hasFailed: boolean): Work[] {
  const printed = asked.length ? [...output.matchAll(PRINTED)] : [];
  if (!printed.length)
    return asked.filter(({ title }) => title ?? !(hasFailed || /nothing (?:added )?to commit/.test(output)));
  return printed.map(([, branch, sha, subject], index) => ({
    did: "commit",
    amends: asked[index]?.amends,
    ...describeSubject(subject),
    sha,
    branch: branch === "detached HEAD" ? undefined : branch,
  }));
}

/** The branch that a command switches to while git is kept from saying so. `git checkout` takes paths too. */
export function findQuietSwitch(command: string): string | undefined {
  const [call = "", rest = ""] = [...command.matchAll(QUIET_SWITCH)].at(-1) ?? [];
  const [options = "", redirect] = rest.split(/\s\d?>/);
  const words = options.replace(/["']/g, "").trim().split(/\s+/);
  const isQuiet = redirect !== undefined || words.some((word) => word === "-q" || word === "--quiet");
  const [target = "", ...more] = words.filter((word) => !/^(?:-[qf]|--quiet|--force)$/.test(word));
  const mayBePath = call.includes(" checkout ") && /\.[a-z]\w*$|\/$/i.test(target);
  const isName = /^\w[\w./+-]*$/.test(target) && !/^(?:HEAD$|origin\/|v?\d+\.\d|[0-9a-f]{7,}$)/.test(target);
  return isQuiet && isName && !more.length && !mayBePath ? target : undefined;
}

export const findSwitchedBranch = (output: string): string | undefined => [...output.matchAll(SWITCHED)].at(-1)?.[1];
