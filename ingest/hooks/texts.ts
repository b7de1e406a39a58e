// A payload's brief and report: read from its text, or from what the recorder took before it dropped the text.

import type { Brief, HookEvent, HostHooks, Report, Vocabulary } from "../../lib/model";
import { parseBrief } from "../../lib/text/brief";
import { countOf, isObject, type LooseObject, listOf, nameOf, objectOf, textOf } from "../../lib/util";
import { askedIn, readReport } from "../read/fields";
import { agentEventKind } from "./usual";

const oneOf = <Word extends string>(value: unknown, ...words: Word[]) => words.find((word) => word === value);

export const wordIn = (value: unknown) => nameOf(value)?.match(/^[\w-]{1,64}$/)?.[0];

function countsIn(value: unknown): number[] | undefined {
  return Array.isArray(value) ? listOf(value).flatMap((member) => countOf(member) ?? []) : undefined;
}

// The log is a file like any other, so its fields are checked one by one. `satisfies` keeps the lists complete.
const recordedBrief = (brief: LooseObject): Brief =>
  ({
    item: nameOf(brief.item),
    marker: wordIn(brief.marker),
    tier: nameOf(brief.tier),
    asked: askedIn(objectOf(brief.asked)),
    reason: nameOf(brief.reason),
    branch: nameOf(brief.branch),
    head: nameOf(brief.head),
    digest: countOf(brief.digest),
    warmup: brief.warmup === true || undefined,
    names: countsIn(brief.names),
    prs: countsIn(brief.prs),
  }) satisfies Record<keyof Brief, unknown>;

function recordedReport(report: LooseObject): Report {
  const pr = objectOf(report.pr);
  const number = countOf(pr.number);
  return {
    item: nameOf(report.item),
    marker: wordIn(report.marker),
    verdict: oneOf(report.verdict, "PASS", "FIX", "ESCALATE"),
    foundIn: oneOf(report.foundIn, "json", "verdict-file", "verdict-line", "labelled-line", "first-line", "last-line"),
    unread: report.unread === true || undefined,
    dialect: wordIn(report.dialect),
    blocking: countOf(report.blocking),
    head: nameOf(report.head),
    branch: nameOf(report.branch),
    pr: number === undefined ? undefined : { number, repo: nameOf(pr.repo) },
    confidence: nameOf(report.confidence),
  } satisfies Record<keyof Report, unknown>;
}

export function readTexts(
  payload: LooseObject,
  hooks: HostHooks,
  vocabulary: Vocabulary,
): Pick<HookEvent, "brief" | "report"> {
  if (isObject(payload.seatwise)) {
    const { brief, report } = payload.seatwise;
    return {
      brief: isObject(brief) ? recordedBrief(brief) : undefined,
      report: isObject(report) ? recordedReport(report) : undefined,
    };
  }
  const texts = hooks.texts(payload);
  const brief = textOf(texts.brief);
  return {
    brief: brief ? parseBrief(brief, vocabulary) : undefined,
    // After a failure, the last message is the client's notice.
    report: agentEventKind(payload) === "failure" ? undefined : readReport(texts.report, vocabulary),
  };
}
