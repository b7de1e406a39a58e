// What an agent's shell command does to branches and pull requests.

import type { PullRequest, Vocabulary, Work } from "../model";
import { findFirst } from "../util";
import { parsePullRequest } from "./mentions";

const COMMAND =
  /(?:^|[;&|(\n]|\bthen )[ \t]*(?:git(?: -C \S+)? (push|switch|checkout|worktree add)|gh (pr create))\b((?:"[^"]*"|'[^']*'|\\\r?\n|[^;&|\n)]){0,2000})/g;
/** What an option of `git push` takes, and where output is sent, name no remote and no branch. */
const NO_OPERAND = /^(?:-o|--push-option|\d?>>?)$/;

export const mayUseGit = (command: string): boolean => command.includes("git ") || command.includes("gh ");

const branchName = (word: string | undefined): string | undefined =>
  word && word !== "HEAD" && /^\w[\w./+@-]{0,200}$/.test(word) && !/^v?\d+\.\d+|^refs\/tags\//.test(word)
    ? word.replace(/^refs\/heads\//, "")
    : undefined;

const wordAfter = (words: string[], options: RegExp) => {
  const index = words.findIndex((word) => options.test(word));
  return index < 0 ? undefined : words[index + 1];
};

function readGitCall(verb: string, words: string[]): Work | undefined {
  if (verb === "pr create") {
    return {
      did: "open-pr",
      branch: branchName(
        wordAfter(words, /^(?:--head|-H)$/)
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
    .flatMap((word) => (/^--(?:head|create)=/.test(word) ? word.split("=") : word))
    .map((word) => word.replace(/["']/g, ""));
}

/** An `open-pr` has no number yet: that is in the command's output. */
export function workInCommand(command: string): Work[] {
  if (!mayUseGit(command)) return [];
  return [...command.matchAll(COMMAND)].flatMap(([, git, gh, rest = ""]) => {
    return readGitCall(git ?? gh ?? "", splitWords(rest)) ?? [];
  });
}

/** The address that `gh pr create` prints last. */
export function findCreatedPullRequest(output: string): PullRequest | undefined {
  const address = output.match(/https?:\/\/\S{1,300}\/pull\/\d+/g)?.at(-1);
  return address ? parsePullRequest(address) : undefined;
}

/** An agent's own bookkeeping is no work on the product. */
export const isBookkeeping = (path: string, { dialects }: Vocabulary): boolean =>
  dialects.some(({ ownFiles }) => ownFiles?.test(path));

/** The plan whose phases a path, or a command that writes to one, holds. */
export const planWrittenIn = (text: string, { dialects }: Vocabulary): string | undefined =>
  findFirst(dialects, ({ phasesFile }) => phasesFile?.exec(text)?.[1]);
