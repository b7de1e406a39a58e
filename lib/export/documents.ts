// The exports that are read: a section for a retro or a pull request, and a sheet.

import { tieredRowsOf } from "../model";
import { proposalJson } from "../reports/rule/json";
import type { Proposal } from "../reports/rule/proposal";
import { explainProposal, LEFT_OUT, titleOf } from "../reports/rule/wording";
import { type Cell, toCsv } from "../text/csv";
import { codeBlock, escapeMarkdown } from "../text/markdown";
import { groupBy, isPresent, unique } from "../util";
import type { Change, TableFiles } from "./changes";
import { asModels, writePatch } from "./pasteable";

const MOST_ITEMS_NAMED = 30;

function named(ids: string[]): string {
  const more = ids.length - MOST_ITEMS_NAMED;
  return `${ids.slice(0, MOST_ITEMS_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

function writeSection({ proposal, advice }: Change): string[] {
  const leftOut = [...groupBy(proposal.leftOut, ({ reason }) => reason)].map(
    ([reason, items]) => `Not counted, as ${LEFT_OUT[reason]}: ${named(items.map(({ stint }) => stint.item.id))}.`,
  );
  const points = [
    ...explainProposal(proposal),
    `Counted: ${named(proposal.counted.map(({ item }) => item.id))}.`,
    ...leftOut,
  ];
  return [
    `### ${escapeMarkdown(titleOf(proposal))}`,
    points.map((point) => `- ${escapeMarkdown(point)}`).join("\n"),
    advice && escapeMarkdown(advice.sentence),
    advice?.lines && codeBlock(advice.lines),
  ].filter(isPresent);
}

function writeChange(changes: Change[], files: TableFiles): string[] {
  const patches = unique(changes.map(({ edit }) => edit).filter(isPresent)).map(writePatch);
  const unpatched = changes
    .filter(({ proposal, edit }) => !edit && !proposal.cannotApply && tieredRowsOf(proposal.row))
    .map(({ proposal }) => proposal);
  const models = asModels("toml", unpatched, files).text.trimEnd().split("\n").at(-1);
  const blocks = [...patches.map((patch) => codeBlock(patch, "diff")), ...(models ? [codeBlock(models, "toml")] : [])];
  return blocks.length ? ["### The change", ...blocks] : [];
}

export function asMarkdown(changes: Change[], files: TableFiles, whyNone: string[]): string {
  const projects = [...groupBy(changes, ({ proposal }) => proposal.project)].flatMap(([project, own]) => [
    `## Routing changes for ${escapeMarkdown(project.name)}`,
    ...own.flatMap(writeSection),
    ...writeChange(own, files),
  ]);
  return `${(changes.length ? projects : ["## Routing changes", ...whyNone.map(escapeMarkdown)]).join("\n\n")}\n`;
}

const COLUMNS: Record<string, (json: ReturnType<typeof proposalJson>) => Cell> = {
  project: (json) => json.project,
  host: (json) => json.host,
  seat: (json) => json.seat,
  tier: (json) => json.tier,
  direction: (json) => json.direction,
  from_model: (json) => json.from.model,
  from_effort: (json) => json.from.effort,
  to_model: (json) => json.to.model,
  to_effort: (json) => json.to.effort,
  status: (json) => json.status,
  merged: (json) => json.merged,
  escapes: (json) => json.escapes,
  escape_rate_bound: (json) => json.escapeRateBound,
  table_escape_rate: (json) => json.baseline?.escapeRate,
  young_until: (json) => json.youngUntil,
  saving_per_item_usd: (json) => json.savingPerItem,
  saving_per_month_usd: (json) => json.savingPerMonth,
  items: (json) => json.counted.join(" "),
  notes: (json) => [...json.caveats, ...json.touches].join(" "),
  also_change: (json) => json.alsoChange.join(" "),
  cannot_apply: (json) => json.cannotApply,
  sizes: (json) =>
    Object.entries(json.sizes)
      .map(([band, count]) => `${band}:${count}`)
      .join(" "),
  review_cost_per_item_usd: (json) => json.reviewCostPerItem,
};

export const asCsv = (proposals: Proposal[]): string =>
  toCsv(
    Object.keys(COLUMNS),
    proposals.map(proposalJson).map((json) => Object.values(COLUMNS).map((cell) => cell(json))),
  );
