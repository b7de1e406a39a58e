// A payload's brief and report: read from its text, or from what the recorder took before it dropped the text.

import type { Vocabulary } from "../../lib/model/config";
import type { Brief, Report } from "../../lib/model/facts";
import { parseBrief } from "../../lib/text/brief";
import { countOf, isObject, type LooseObject, listOf, nameOf, objectOf, textOf } from "../../lib/util/loose";
import { askedIn, textIn } from "../read/fields";
import { reportIn } from "../read/reports";

export interface Texts {
  brief?: Brief;
  report?: Report;
}

const oneOf = <Word extends string>(value: unknown, ...words: Word[]) => words.find((word) => word === value);

function countsIn(value: unknown): number[] | undefined {
  return Array.isArray(value) ? listOf(value).flatMap((member) => countOf(member) ?? []) : undefined;
}

// The log is a file like any other, so its fields are checked one by one. `satisfies` keeps the lists complete.
const recordedBrief = (brief: LooseObject): Brief =>
  ({
    item: nameOf(brief.item),
    marker: oneOf(brief.marker, "slice", "task"),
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
    marker: oneOf(report.marker, "task"),
    verdict: oneOf(report.verdict, "PASS", "FIX", "ESCALATE"),
    foundIn: oneOf(report.foundIn, "json", "verdict-file", "verdict-line", "labelled-line", "first-line", "last-line"),
    dialect: oneOf(report.dialect, "anti-hall"),
    blocking: countOf(report.blocking),
    head: nameOf(report.head),
    branch: nameOf(report.branch),
    pr: number === undefined ? undefined : { number, repo: nameOf(pr.repo) },
    confidence: nameOf(report.confidence),
  } satisfies Record<keyof Report, unknown>;
}

function reportText(payload: LooseObject): unknown {
  const result = objectOf(payload.tool_response);
  if (payload.tool_name === "SubagentHandback") return objectOf(payload.tool_input).message;
  if (payload.tool_name) return result.status === "completed" ? textIn(result.content) : undefined;
  // After a failure, the last message is the client's notice.
  if (payload.hook_event_name === "StopFailure") return undefined;
  return payload.last_assistant_message ?? payload.lastAssistantMessage ?? payload.summary;
}

export function textsIn(payload: LooseObject, vocabulary: Vocabulary): Texts {
  if (isObject(payload.seatwise)) {
    const { brief, report } = payload.seatwise;
    return {
      brief: isObject(brief) ? recordedBrief(brief) : undefined,
      report: isObject(report) ? recordedReport(report) : undefined,
    };
  }
  const brief = textOf(objectOf(payload.tool_input).prompt ?? objectOf(payload.tool_response).prompt ?? payload.task);
  return {
    brief: brief ? parseBrief(brief, vocabulary) : undefined,
    report: reportIn(reportText(payload), vocabulary),
  };
}
