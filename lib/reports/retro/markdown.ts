import { citeItem } from "../../model";
import { formatSetting, plural } from "../../text/format";
import { escapeMarkdown, markdownTable } from "../../text/markdown";
import { MEASURES } from "../compare/measure";
import { explainProposal, titleOf } from "../rule/wording";
import type { TrialResult } from "../trials/result";
import { progressSentence, resultSentences, trialTitle } from "../trials/result-words";
import { outcomeFigures } from "./columns";
import { formatBefore } from "./measurements";
import { changeInWords, trialInWords } from "./news";
import { leadingProposals, type Retro } from "./retro";

const MOST_NEWS = 12;
const MOST_FAULTS = 3;

const list = (points: string[]) => points.map((point) => `- ${escapeMarkdown(point)}`).join("\n");

const atMost = (points: string[], most: number) =>
  points.length > most ? [...points.slice(0, most), `And ${points.length - most} more.`] : points;

const section = (title: string, ...blocks: string[]) => (blocks.some(Boolean) ? [`## ${title}`, ...blocks] : []);

const shown = (value: number | null, text: string) => (value === null ? "unmeasured" : text);

function measurementsTable({ measurements }: Retro): string {
  const hasEarlier = measurements.some(({ before }) => before !== null);
  const rows = measurements.map((one) => [
    one.label,
    shown(one.value, `${one.format(one.value)}${one.n ? ` (n=${one.n})` : ""}`),
    ...(hasEarlier ? [shown(one.before, `${formatBefore(one)}${one.isPace ? " for as many days" : ""}`)] : []),
  ]);
  return markdownTable(["Measure", "Value", ...(hasEarlier ? ["Average of the previous 7 days"] : [])], rows, 1);
}

function rowsTable({ rows }: Retro): string {
  const figures = outcomeFigures(rows).filter(({ isShown }) => isShown);
  const cells = rows.map((row) => [
    row.seat,
    `${formatSetting(row)}${row.effortIsRequested ? " (requested)" : ""}`,
    ...figures.map(({ value, format, suspected }) => {
      const more = suspected?.(row);
      return shown(value(row), format(value(row))) + (more ? ` (+${more} suspected)` : "");
    }),
  ]);
  return rows.length ? markdownTable(["Seat", "Setting", ...figures.map(({ header }) => header)], cells, 2) : "";
}

function itemLines({ costliest, reworked, measure }: Retro): string[] {
  const { name, format } = MEASURES[measure];
  const lines = [
    [
      measure === "cost" ? "Costliest" : `Most ${name.toLowerCase()}`,
      costliest.map((one) => `${citeItem(one.item)} (${format(one[measure])})`),
    ],
    ["Most fix rounds", reworked.map((one) => `${citeItem(one.item)} (${one.fixRounds})`)],
  ] as const;
  return lines.filter(([, items]) => items.length).map(([label, items]) => `${label}: ${items.join(", ")}.`);
}

const trialBlocks = (result: TrialResult, zone: string | undefined) => [
  `### ${escapeMarkdown(`${trialTitle(result.trial)}, in ${result.project?.name ?? result.trial.project}`)}`,
  list([...resultSentences(result, zone), progressSentence(result)]),
];

function proposalBlocks(retro: Retro): string[] {
  const blocks = leadingProposals(retro).flatMap((proposal, place) => [
    `### ${place + 1}. ${escapeMarkdown(titleOf(proposal))} (${proposal.status})`,
    list(explainProposal(proposal)),
  ]);
  if (retro.trial) blocks.push(escapeMarkdown(`No lower setting was tried yet. ${trialInWords(retro.trial)}`));
  if (retro.trialCommand) blocks.push(`Start it with \`${retro.trialCommand}\`.`);
  return blocks.length ? blocks : ["None."];
}

export function retroMarkdown(retro: Retro): string {
  const { days, news, waiting, faults, changesToUndo } = retro;
  const period = days && (days.since === days.until ? days.since : `${days.since} to ${days.until}`);
  const { project, seat, tier, host } = retro.filter;
  const scope = [period, project?.name, seat, tier, host?.name].filter(Boolean).join(", ");
  const changed = news.map(({ sentence }) => sentence);
  const faulty = faults.map(({ title, cause, remedy, findings }) =>
    `${title} (${plural(findings.length, "finding")}). ${cause} ${remedy}`.replaceAll("`", ""),
  );
  const rulings = waiting.map(
    ({ item, escape: found, proposal }) => `${citeItem(item)}: ${found.summary} It holds up ${titleOf(proposal)}.`,
  );
  const blocks = [
    `# Retro${scope && `: ${escapeMarkdown(scope)}`}`,
    escapeMarkdown(retro.sentences.join(" ")),
    ...section("Measurements", measurementsTable(retro)),
    ...section("Outcome rows", rowsTable(retro)),
    ...section("Items", list(itemLines(retro))),
    ...section("What changed", list(atMost(changed, MOST_NEWS))),
    ...section("Needs a ruling", list(rulings) || "Nothing."),
    ...section("Routing", list([...changesToUndo.map(changeInWords), ...atMost(faulty, MOST_FAULTS)])),
    ...section("Trials", ...retro.trials.flatMap((result) => trialBlocks(result, retro.filter.zone))),
    ...section("Proposals", ...proposalBlocks(retro)),
  ];
  return `${blocks.join("\n\n")}\n`;
}
