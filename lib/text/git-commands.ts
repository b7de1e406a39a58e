// What an agent's shell command does to branches and pull requests.

import type { PullRequest, Vocabulary, Work } from "../model";
import { findFirst, folderName, hashOf, type LooseObject, textOf } from "../util";
import { pullRequestsAt } from "./mentions";

const COMMAND =
  /(?:^|[;&|(\n]|\bthen )[ \t]*(?:git(?: -C \S+)? (push|switch|checkout|worktree add|branch)|(?:gh pr|glab mr|az repos pr|tea (?:pr|pulls)) (create|new))\b((?:"[^"]*"|'[^']*'|\\\r?\n|[^;&|\n)]){0,2000})/g;
/** What an option of `git push` takes, and where output is sent, name no remote and no branch. */
const NO_OPERAND = /^(?:-o|--push-option|\d?>>?)$/;

export const mayUseGit = (command: string): boolean =>
  ["git ", "gh ", "glab ", "az repos ", "tea p"].some((tool) => command.includes(tool));

const branchName = (word: string | undefined): string | undefined =>
  word && word !== "HEAD" && /^\w[\w./+@-]{0,200}$/.test(word) && !/^v?\d+\.\d+|^refs\/tags\//.test(word)
    ? word.replace(/^refs\/heads\//, "")
    : undefined;

const wordAfter = (words: string[], options: RegExp) => {
  const index = words.findIndex((word) => options.test(word));
  return index < 0 ? undefined : words[index + 1];
};

function readGitCall(verb: string, words: string[]): Work | undefined {
  if (verb === "branch") {
    const names = words.some((word) => /^(?:-[mM]|--move)$/.test(word))
      ? words.filter((word) => !/^-|^\d?>/.test(word))
      : [];
    const [branch, from] = names.slice(0, 2).reverse().map(branchName);
    return branch ? { did: "rename-branch", branch, from } : undefined;
  }
  if (verb === "create" || verb === "new") {
    return {
      did: "open-pr",
      branch: branchName(
        wordAfter(words, /^(?:--head|-H|--source-branch|-s)$/)
          ?.split(":")
          .at(-1),
      ),
    };
  }
  if (verb === "push") {
    const [, refspec] = words.filter(
      (word, index) => !/^-|^\d?>/.test(word) && !NO_OPERAND.test(words[index - 1] ?? ""),
    );
    const deletes = refspec?.startsWith(":") || words.some((word) => word === "--delete" || word === "-d");
    const branch = deletes ? undefined : branchName(refspec?.replace(/^\+/, "").split(":").at(-1));
    return branch ? { did: "push", branch } : undefined;
  }
  const branch = branchName(wordAfter(words, verb === "switch" ? /^(?:-c|-C|--create)$/ : /^-[bB]$/));
  return branch ? { did: "create-branch", branch } : undefined;
}

/** A quoted text, such as a title, is one word. */
function splitWords(rest: string): string[] {
  const words: string[] = rest.match(/(?:"[^"]*"|'[^']*'|[^\s\\]){1,2000}/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith("#"));
  return words
    .slice(0, comment < 0 ? undefined : comment)
    .flatMap((word) => (/^--(?:head|create|source-branch)=/.test(word) ? word.split("=") : word))
    .map((word) => word.replace(/["']/g, ""));
}

/** An `open-pr` has no number yet: that is in the command's output. */
export function workInCommand(command: string): Work[] {
  if (!mayUseGit(command)) return [];
  return [...command.matchAll(COMMAND)].flatMap(([, git, forge, rest = ""]) => {
    return readGitCall(git ?? forge ?? "", splitWords(rest)) ?? [];
  });
}

const NEW_WORKTREE = /\bworktree add ([^;&|\n)]{1,500})/;
const ENTERED = /(?:\bgit -C|(?:^|[;&(\n]) {0,20}cd) ("[^"\n]{1,400}"|[^\s;&|)]{1,400})/g;

const folderKey = (path: string) => hashOf(folderName(path.replace(/"|[\\/]"?$/g, "")));

/** The worktree that a command adds on a new branch, by a hash of its folder's name. */
export function worktreeAddedIn(command: string): [folder: number, branch: string] | undefined {
  const words = splitWords(NEW_WORKTREE.exec(command)?.[1] ?? "");
  const branch = branchName(wordAfter(words, /^-[bB]$/));
  const path = words.find((word, index) => !word.startsWith("-") && !/^-[bB]$/.test(words[index - 1] ?? ""));
  return branch && path ? [folderKey(path), branch] : undefined;
}

/** The last folder that a command enters, by the same hash. */
export function folderEnteredIn(command: string): number | undefined {
  const path = [...command.matchAll(ENTERED)].at(-1)?.[1];
  return path ? folderKey(path) : undefined;
}

/** A forge's tool, as an MCP server names it. Comments and reviews on a pull request are created too. */
const OPENING_TOOL = /(?:create|open)[_-]?(?:pull|merge)[_-]?request$/i;

/** The `open-pr` of a call to such a tool. */
export function workInToolCall(name: string, input: LooseObject): Work | undefined {
  if (!OPENING_TOOL.test(name)) return undefined;
  const head = textOf(input.head ?? input.source_branch ?? input.sourceBranch ?? input.sourceRefName);
  return { did: "open-pr", branch: branchName(head?.split(":").at(-1)) };
}

/** A command prints the address last. A record in JSON may quote other addresses in its text, so there its fields count. */
export function findCreatedPullRequest(output: string): PullRequest | undefined {
  const number = /"pullRequestId": ?(\d{1,7})/.exec(output)?.[1];
  if (number) return { number: Number(number) };
  const addresses = output.match(/"(?:html_|web_?)?url": ?"[^"]{1,400}"/gi) ?? [];
  const inFields = pullRequestsAt(addresses.join(" "));
  return inFields.find(({ repo }) => repo) ?? inFields[0] ?? pullRequestsAt(output).at(-1);
}

/** An agent's own bookkeeping is no work on the product. */
export const isBookkeeping = (path: string, { dialects }: Vocabulary): boolean =>
  dialects.some(({ ownFiles }) => ownFiles?.test(path));

/** The plan whose phases a path, or a command that writes to one, holds. */
export const planWrittenIn = (text: string, { dialects }: Vocabulary): string | undefined =>
  findFirst(dialects, ({ phasesFile }) => phasesFile?.exec(text)?.[1]);
