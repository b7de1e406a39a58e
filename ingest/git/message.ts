// What a commit's message says. Of its words only the subject is kept.

import type { CommitFact } from "../../lib/model";
import { titleKey } from "../../lib/text/commit-commands";
import { itemIn } from "../../lib/text/fields";
import { parsePullRequest } from "../../lib/text/mentions";
import { answersReview } from "../../lib/text/reviews";
import { labelOf, unique } from "../../lib/util";
import { isFix, readRevertTitle, readSubject } from "./titles";

const LONGEST_LINE = 1000;
const FOOTER_ITEM = /· Item `([^`]{1,300})`/;
const REVERTED_COMMITS = /\bThis (?:partially )?reverts commits?:?((?:(?:[\s,`]|and\b){1,12}[0-9a-f]{7,64}\b){1,50})/gi;
const HASH = /([0-9a-f]{7,64})/g;
const REVERTED_PR = /^Reverts (\S{0,300}\d)/gm;
/** GitHub's revert button writes this line and names this branch, whatever the title is then changed to. */
const BUTTON_LINE = /^Reverts ([\w.-]{1,100}\/[\w.-]{1,100}#\d+)$/gm;
const BUTTON_BRANCH = /^revert-(\d{1,9})-/g;
const REVERTED_MERGE_REQUEST = /^This reverts merge request !(\d{1,9})/gm;
const CAUSE = /^[ \t]*Fixes:[ \t]*(?:commit )?([0-9a-f]{7,64})(?![\w-])/gim;
const REGRESSED_PR =
  /\b(?:regression\s+from|regressed\s+by|introduced\s+(?:in|by)|caused\s+by|follow[- ]?up\s+to)\s+(?:(?:PR|pull request)\s+)?\[?(\S{0,300}(?:#|\/pull\/)\d+|(?<=(?:PR|pull request)\s)\d+)/gi;
const BRANCH_IN_BODY = /^Merge in \S+ from (?:\S+:)?(\S+) to \S+$/m;
const MERGE_REQUEST = /^See merge request \S{0,300}!(\d{1,9})/m;

type Message = Pick<
  CommitFact,
  | "subject"
  | "title"
  | "pr"
  | "branch"
  | "items"
  | "isFix"
  | "reverts"
  | "fixes"
  | "regresses"
  | "squashed"
  | "reviewAnswers"
>;

const listOrNothing = <Value>(values: Value[]) => (values.length ? unique(values) : undefined);
/** `matchAll` copies its pattern, and most messages hold no match. */
const captures = (text: string, pattern: RegExp) =>
  text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)].map(([, found = ""]) => found.toLowerCase());

const MOST_SQUASHED = 100;

/** A forge lists a squash's commits with a star each, and `git merge --squash` indents them. */
function readSquashed([subject = "", ...body]: string[], isPullRequest: boolean): Partial<Message> {
  const entry = subject.startsWith("Squashed commit") ? /^ {4}(\S.*)/ : /^\* (.+)/;
  if (!isPullRequest && !subject.startsWith("Squashed commit")) return {};
  const titles = body.flatMap((line) => entry.exec(line)?.[1] ?? []).slice(0, MOST_SQUASHED);
  return {
    squashed: listOrNothing(titles.map(titleKey)),
    reviewAnswers: titles.slice(1).filter(answersReview).length || undefined,
  };
}

/** `origins` tell this repository's pull requests from another's. */
export function readMessage(allLines: string[], origins: string[]): Message {
  const lines = allLines.map((line) => line.slice(0, LONGEST_LINE).trimEnd()).filter(Boolean);
  const [first = "", second] = lines;
  const [subject, text] = [first.trim(), lines.join("\n")];
  const ownPrs = (pattern: RegExp) =>
    captures(text, pattern).flatMap((name) => {
      const pr = parsePullRequest(name);
      return pr && (!pr.repo || !origins.length || origins.includes(pr.repo)) ? [pr.number] : [];
    });

  const landed = readSubject(subject);
  if (landed.pr) landed.branch ??= BRANCH_IN_BODY.exec(text)?.[1];
  const title = landed.title ?? (landed.titleFollows ? second?.trim().replace(/^\d+: /, "") : undefined) ?? subject;
  const titled = readRevertTitle(title);
  const inBody = captures(text, REVERTED_COMMITS).flatMap((list) => captures(list, HASH));
  const shas = listOrNothing([...inBody, ...(titled?.shas ?? [])]);
  const prs = listOrNothing(
    titled
      ? [...ownPrs(REVERTED_PR), ...captures(text, REVERTED_MERGE_REQUEST).map(Number), ...(titled.prs ?? [])]
      : [...ownPrs(BUTTON_LINE), ...captures(landed.branch ?? "", BUTTON_BRANCH).map(Number)],
  );
  const reverts = (titled ?? shas ?? prs) && { ...titled, shas, prs };
  const fixes = isFix(title, titled ? undefined : landed.branch);
  const mergeRequest = MERGE_REQUEST.exec(text)?.[1];
  return {
    subject: labelOf(subject) ?? "",
    title: titleKey(title),
    pr: landed.pr ?? (mergeRequest ? Number(mergeRequest) : undefined),
    branch: landed.branch,
    items: listOrNothing(lines.flatMap((line) => itemIn(line) ?? FOOTER_ITEM.exec(line)?.[1] ?? [])),
    isFix: fixes || undefined,
    ...readSquashed(lines, landed.pr !== undefined && !landed.branch),
    reverts,
    fixes: listOrNothing(captures(text, CAUSE)),
    regresses: fixes ? listOrNothing(ownPrs(REGRESSED_PR)) : undefined,
  };
}
