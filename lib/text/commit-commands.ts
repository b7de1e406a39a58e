// The commits that an agent's shell command makes, from the command and from what git printed.

import type { Work } from "../model";
import { hashOf } from "../util";
import { answersReview } from "./reviews";

const COMMIT = /\bgit(?: -[Cc] \S+){0,4} commit\b(?![\w-])/g;
const MESSAGE = /^[^\n;&|]{0,200}?\s(?:-[a-z]{0,4}m|--message)[ =]?(?:"((?:[^"\\\n]|\\.)*)|\$?'([^'\n]*)|([^\s;&|]+))/;
const HERE_DOCUMENT = /^[^\n;&|]{0,200}?<<-?\s?["']?\w+["']?[^\n]*\n\s*([^\n]+)/;
const PRINTED = /^\[(detached HEAD|\S{1,200})(?: \(root-commit\))? ([0-9a-f]{7,40})\] ([^\n]*)/gm;
const SWITCHED = /^(?:Switched to(?: a new| and reset)? branch|Already on) '([^'\n]{1,200})'/gm;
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
    const options = command.slice(index + call.length, index + LONGEST_CALL);
    const has = (flag: string) => new RegExp(`^[^\\n;&|"']*${flag}\\b`).test(options);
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

export const findSwitchedBranch = (output: string): string | undefined => [...output.matchAll(SWITCHED)].at(-1)?.[1];
