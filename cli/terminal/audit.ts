// The audit's findings, trials and changes, as lines of text.
import type { Finding, Project, Team } from "../../lib/model";
import type { Audit } from "../../lib/reports/audit/audit";
import {
  describeExtent,
  type FindingGroup,
  findingsSentence,
  followedSentence,
  TOP_GROUPS,
} from "../../lib/reports/audit/groups";
import type { Outcomes } from "../../lib/reports/outcomes/outcomes";
import type { Change } from "../../lib/reports/trials/after-change";
import { commandToStart } from "../../lib/reports/trials/starting";
import { TOP_TRIALS, type Trial } from "../../lib/reports/trials/trials";
import {
  adviceSentence,
  ESTIMATE_NOTE,
  estimateSentence,
  madeSavingSentence,
  paceSentence,
  stepTitle,
} from "../../lib/reports/trials/words";
import { formatCount, formatDollars, formatMean } from "../../lib/text/format";
import { dayOf } from "../../lib/util";
import { type Column, figure, table } from "./table";
import { plain } from "./text";

export interface Layout {
  showsAll: boolean;
  namesProjects: boolean;
}

/** A part of the audit, which is left out where it has nothing to say. */
export const section = (title: string, lines: string[]): string[] => (lines.length ? ["", title, ...lines] : []);

export const inProject = ({ namesProjects }: Layout, project: Project): string =>
  namesProjects ? ` (${project.name})` : "";

/** The lines of the first few, and a count of the rest. */
export function firstFew<Value>(
  values: Value[],
  most: number,
  { showsAll }: Layout,
  linesOf: (value: Value, index: number) => string[],
  indent = "",
): string[] {
  const shown = showsAll ? values : values.slice(0, most);
  const rest = values.length > shown.length ? [`${indent}and ${values.length - shown.length} more (--all)`] : [];
  return [...shown.flatMap(linesOf), ...rest];
}

const EXAMPLES = 3;

function exampleLine({ launch, itemId, project, detail }: Finding, layout: Layout): string {
  const subject = [itemId, launch?.seat, launch?.agentId].filter(Boolean).join(" ");
  return plain(`   - ${subject && `${subject}: `}${detail}${inProject(layout, project)}`);
}

const groupLines = (group: FindingGroup, index: number, layout: Layout) => [
  "",
  `${index + 1}. ${group.title} [${group.kind}${group.level === "advice" ? ", advice" : ""}]: ${describeExtent(group)}`,
  `   ${plain(group.cause)}`,
  `   Remedy: ${plain(group.remedy)}`,
  ...firstFew(group.findings, EXAMPLES, layout, (finding) => [exampleLine(finding, layout)], "   - "),
];

export const findingLines = (audit: Audit, layout: Layout): string[] => [
  `${followedSentence(audit)} ${findingsSentence(audit)}`,
  ...section(
    "FINDINGS",
    firstFew(audit.groups, TOP_GROUPS, layout, (group, index) => groupLines(group, index, layout), "\n"),
  ),
];

const indented = (lines: string[]) => lines.map((line) => `   ${plain(line)}`);

const commandLines = (command: string | null) =>
  command ? ["Start it with:", `  ${command}`, "Or try it by hand."] : [];

export function trialLines(team: Team, trials: Trial[], layout: Layout): string[] {
  const lines = firstFew(
    trials,
    TOP_TRIALS,
    layout,
    (trial, index) => [
      "",
      plain(`${index + 1}. ${stepTitle(trial)}${inProject(layout, trial.row.project)}`),
      ...indented([
        estimateSentence(trial),
        paceSentence(trial),
        ...commandLines(commandToStart(team, trial)),
        ...trial.lines.flatMap(({ where, text }) => [`${where}:`, ...text.split("\n").map((line) => `  ${line}`)]),
      ]),
    ],
    "\n",
  );
  return section(`TRIALS WORTH RUNNING\n${ESTIMATE_NOTE}`, lines);
}

const SIDES: Column<Outcomes & { side: string }>[] = [
  { title: "", cell: ({ side }) => side },
  figure("Merged", ({ merged }) => formatCount(merged)),
  figure("Escapes", ({ escapes }) => formatCount(escapes)),
  figure("Rounds/item", ({ fixRoundsPerItem }) => formatMean(fixRoundsPerItem)),
  figure("Cost/item", ({ costPerCompletedItem }) => formatDollars(costPerCompletedItem)),
];

export function changeLines(changes: Change[], layout: Layout, zone: string | undefined): string[] {
  const lines = changes.flatMap((change) => [
    "",
    plain(`${stepTitle(change)}, on ${dayOf(change.at, zone)}${inProject(layout, change.row.project)}`),
    ...indented([
      adviceSentence(change),
      madeSavingSentence(change),
      ...table(
        [
          { side: "Before", ...change.before },
          { side: "After", ...change.after },
        ],
        SIDES,
      ),
    ]),
  ]);
  return section("AFTER A CHANGE", lines);
}
