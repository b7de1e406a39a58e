import type { Outcomes } from "../../../lib/reports/outcomes/outcomes";
import type { Change } from "../../../lib/reports/trials/after-change";
import { TOP_TRIALS, type Trial } from "../../../lib/reports/trials/trials";
import {
  adviceSentence,
  ESTIMATE_NOTE,
  estimateSentence,
  madeSavingSentence,
  paceSentence,
  stepTitle,
} from "../../../lib/reports/trials/words";
import { formatCount, formatDollars, formatMean } from "../../../lib/text/format";
import { dayOf } from "../../../lib/util";
import { type Column, table } from "../table";
import { plain } from "../text";
import { firstFew, inProject, type Layout, section } from "./layout";

const indented = (lines: string[]) => lines.map((line) => `   ${plain(line)}`);

export function trialLines(trials: Trial[], layout: Layout): string[] {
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
        ...trial.lines.flatMap(({ where, text }) => [`${where}:`, ...text.split("\n").map((line) => `  ${line}`)]),
      ]),
    ],
    "\n",
  );
  return section(`TRIALS WORTH RUNNING\n${ESTIMATE_NOTE}`, lines);
}

const SIDES: Column<Outcomes & { side: string }>[] = [
  { title: "", cell: ({ side }) => side },
  { title: "Merged", cell: ({ merged }) => formatCount(merged), isFigure: true },
  { title: "Escapes", cell: ({ escapes }) => formatCount(escapes), isFigure: true },
  { title: "Rounds/item", cell: ({ fixRoundsPerItem }) => formatMean(fixRoundsPerItem), isFigure: true },
  { title: "Cost/item", cell: ({ costPerCompletedItem }) => formatDollars(costPerCompletedItem), isFigure: true },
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
