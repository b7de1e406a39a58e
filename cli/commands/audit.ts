import { auditOf } from "../../lib/audit/audit";
import { auditJson } from "../../lib/audit/json";
import { budgetOf } from "../../lib/budget/budget";
import { gateYieldOf } from "../../lib/budget/gate-yield";
import { budgetJson, gateYieldJson } from "../../lib/budget/json";
import type { Filter } from "../../lib/filter";
import type { Team } from "../../lib/team";
import { changesOf } from "../../lib/trials/after-change";
import { changeJson, trialJson } from "../../lib/trials/json";
import { trialsOf } from "../../lib/trials/trials";
import { type ReportingOptions, reportingCommand } from "../options";
import { printFromTeam } from "../printout";
import { budgetLines, gateYieldLines } from "../terminal/audit/budget";
import { findingLines } from "../terminal/audit/findings";
import { changeLines, trialLines } from "../terminal/audit/trials";
import { jsonText } from "../terminal/text";

type AuditOptions = ReportingOptions & { all?: boolean };

function auditLines(team: Team, filter: Filter, options: AuditOptions): string[] {
  const audit = auditOf(team, filter);
  const [trials, changes] = [trialsOf(team, filter), changesOf(team, filter)];
  const [budget, gates] = [budgetOf(team, filter), gateYieldOf(team, filter)];
  if (options.json) {
    const parts = { trials: trials.map(trialJson), changes: changes.map(changeJson), budget: budgetJson(budget) };
    return [jsonText({ ...auditJson(audit), ...parts, gates: gates.map(gateYieldJson) })];
  }
  const layout = { showsAll: options.all === true, namesProjects: team.projects.length > 1 && !filter.project };
  return [
    findingLines(audit, layout),
    changeLines(changes, layout, filter.zone),
    trialLines(trials, layout),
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
