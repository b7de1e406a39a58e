import type { Filter, Team } from "../../lib/model";
import { runAudit } from "../../lib/reports/audit/audit";
import { auditJson, budgetJson, changeJson, gateYieldJson, trialJson } from "../../lib/reports/audit/json";
import { measureBudget } from "../../lib/reports/budget/budget";
import { measureGates } from "../../lib/reports/budget/gate-yield";
import { judgeChanges } from "../../lib/reports/trials/after-change";
import { suggestTrials } from "../../lib/reports/trials/trials";
import { type ReportingOptions, reportingCommand } from "../options";
import { printFromTeam } from "../session";
import { changeLines, findingLines, trialLines } from "../terminal/audit";
import { budgetLines, gateYieldLines } from "../terminal/budget";
import { jsonText } from "../terminal/text";

type AuditOptions = ReportingOptions & { all?: boolean };

function auditLines(team: Team, filter: Filter, options: AuditOptions): string[] {
  const audit = runAudit(team, filter);
  const [trials, changes] = [suggestTrials(team, filter), judgeChanges(team, filter)];
  const [budget, gates] = [measureBudget(team, filter), measureGates(team, filter)];
  if (options.json) {
    const parts = { trials: trials.map(trialJson), changes: changes.map(changeJson), budget: budgetJson(budget) };
    return [jsonText({ ...auditJson(audit), ...parts, gates: gates.map(gateYieldJson) })];
  }
  const layout = { showsAll: options.all === true, namesProjects: team.projects.length > 1 && !filter.project };
  return [
    findingLines(audit, layout),
    changeLines(changes, layout, filter.zone),
    trialLines(team, trials, layout),
    budgetLines(budget),
    gateYieldLines(gates),
  ].flat();
}

export const auditCommand = reportingCommand("audit", "Routing findings, trials worth running and the token budget")
  .option("--all", "every finding and trial, not only the first few")
  .option("--json", "print everything as one JSON value")
  .action((options: AuditOptions) =>
    printFromTeam("audit", options, (team, filter) => auditLines(team, filter, options)),
  );
