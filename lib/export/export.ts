import { proposalJson } from "../reports/rule/json";
import type { Proposal } from "../reports/rule/proposal";
import { onePerClass } from "../reports/rule/proposals";
import { classNameOf, explainApplying, explainStatus, titleOf } from "../reports/rule/wording";
import { planChanges, type TableFiles } from "./changes";
import { asCsv, asMarkdown } from "./documents";
import { asModels, asPatch, type Printed } from "./pasteable";

export const EXPORT_FORMATS = {
  markdown: { fileName: "proposals.md", mediaType: "text/markdown" },
  patch: { fileName: "routing.patch", mediaType: "text/x-diff" },
  toml: { fileName: "models.toml", mediaType: "application/toml" },
  command: { fileName: "routing.sh", mediaType: "text/x-shellscript" },
  csv: { fileName: "proposals.csv", mediaType: "text/csv" },
  json: { fileName: "proposals.json", mediaType: "application/json" },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export interface Export extends Printed {
  fileName: string;
  mediaType: string;
}

const CLOSEST = 3;

/** `proposals` are in the rule's order, nearest first. */
function whyNone(proposals: Proposal[]): string[] {
  if (!proposals.length) return ["Nothing is ready: no item in the window ran on a lower setting than its table's."];
  const lacks = (proposal: Proposal) =>
    proposal.isSuperseded ? "The row has changed since." : explainStatus(proposal);
  return ["Nothing is ready. Closest:", ...proposals.slice(0, CLOSEST).map((one) => `${titleOf(one)}. ${lacks(one)}`)];
}

function printed(format: ExportFormat, ready: Proposal[], files: TableFiles, none: string[]): Printed {
  const possible = ready.filter(({ cannotApply }) => !cannotApply);
  // The reader of a pipe sees the notes and not the comments.
  const notes = ready.flatMap((one) => explainApplying(one).map((sentence) => `${classNameOf(one)}: ${sentence}`));
  const withNotes = (own: Printed) => ({ text: own.text, notes: [...own.notes, ...notes] });
  switch (format) {
    case "toml":
    case "command":
      return withNotes(asModels(format, possible, files));
    case "patch":
      return withNotes(asPatch(planChanges(possible, files)));
    case "markdown":
      return { text: asMarkdown(planChanges(ready, files), files, none), notes: [] };
    case "csv":
      return { text: asCsv(ready), notes: [] };
    case "json":
      return { text: `${JSON.stringify(ready.map(proposalJson), null, 2)}\n`, notes: [] };
  }
}

/**
 * Whatever it is given, it exports only ready proposals, and one for each seat class. `files` are their tables' files
 * as they are now. Throws a `UserError` where one change would have to span projects.
 */
export function exportProposals(format: ExportFormat, proposals: Proposal[], files: TableFiles): Export {
  const ready = onePerClass(proposals);
  const none = ready.length ? [] : whyNone(proposals);
  const { text, notes } = printed(format, ready, files, none);
  const passedOver = proposals
    .filter((proposal) => ready.length && proposal.status === "ready" && !ready.includes(proposal))
    .map(
      (one) =>
        `${titleOf(one)} is left out: ${one.isSuperseded ? "its row has changed since" : one.past ? "it is not ready today" : "a row takes one change"}.`,
    );
  return { ...EXPORT_FORMATS[format], text, notes: [...(format === "markdown" ? [] : none), ...passedOver, ...notes] };
}
