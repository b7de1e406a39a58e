import { ARMS, type Filter, type Team } from "../../lib/model";
import type { ArmResult } from "../../lib/reports/trials/arms";
import { resultJson } from "../../lib/reports/trials/json";
import { judgeTrials, type TrialResult } from "../../lib/reports/trials/result";
import { progressOf, resultSentences, trialTitle } from "../../lib/reports/trials/result-words";
import { formatCount, formatDollars, formatMean, formatSetting } from "../../lib/text/format";
import { figure, table } from "./table";
import { jsonText, plain } from "./text";

function trialLines(result: TrialResult, zone: string | undefined): string[] {
  const { trial, project, arms } = result;
  const rows = table<ArmResult>(
    ARMS.map((arm) => arms[arm]),
    [
      { title: "Arm", cell: ({ arm }) => arm },
      { title: "Setting", cell: ({ setting }) => formatSetting(setting) },
      figure("Items", ({ outcomes }) => formatCount(outcomes.items)),
      figure("Merged", ({ outcomes }) => formatCount(outcomes.merged)),
      figure("For the rule", ({ arm }) => progressOf(result, arm)),
      figure("Escapes", ({ outcomes }) => formatCount(outcomes.escapes)),
      figure("Rounds/item", ({ outcomes }) => formatMean(outcomes.fixRoundsPerItem)),
      figure("Cost/merged", ({ costPerMergedItem }) => formatDollars(costPerMergedItem)),
    ],
  );
  const title = `${trial.id}  ${trialTitle(trial)}, in ${project?.name ?? trial.project}`;
  return [plain(title), ...[...resultSentences(result, zone).map(plain), ...rows].map((line) => `  ${line}`)];
}

/** What `trial list` prints. */
export function trialList(team: Team, filter: Filter, asJson: boolean | undefined): string[] {
  const results = judgeTrials(team, filter);
  if (asJson) return [jsonText(results.map(resultJson))];
  if (!results.length) return ["No trial has been started. `seatwise audit` suggests some."];
  return results.flatMap((result, place) => [...(place ? [""] : []), ...trialLines(result, filter.zone)]);
}
