// Claude Code Harness's own rules.

import {
  type Cause,
  type Finding,
  hasEdited,
  type Item,
  onItem,
  onLaunch,
  onProject,
  type Project,
} from "../../../lib/model";
import { hostSettings } from "../../../lib/reports/routing/versions";
import { plural } from "../../../lib/text/format";

const DEFAULT_MAX_REVIEWS = 3;

const TOO_MANY: Cause = {
  kind: "too-many-rounds",
  cause: "A task was reviewed more often than the Harness's `max_iterations` allows.",
  remedy: "Escalate at the limit: split the task, or give it to a stronger builder.",
};
const SELF_REVIEW: Cause = {
  kind: "self-review",
  cause: "The agent that gave the verdict had also edited files.",
  remedy: "Give the review to a fresh agent that has no edit tools.",
};
const APPROVED: Cause = {
  kind: "approved-with-blocker",
  cause: "A review approved a task while it listed a critical or major finding.",
  remedy: "Reopen the task and settle the finding.",
};
const NESTED: Cause = {
  kind: "nested-agents",
  cause: "Codex's `agents.max_depth` is not 1, so agents can start agents that no row routes.",
  remedy: "Set `max_depth = 1` under `[agents]` in `.codex/config.toml`.",
};
const DEFAULTED: Cause = {
  kind: "flattened-table",
  cause: "Codex's `agents.default_subagent_*` gives one setting to every agent that names none.",
  remedy: "Remove it from `.codex/config.toml`: the Harness routes each seat itself.",
};

/** The limit of each task's repair loop, by lower-case id. */
const limitsOf = (project: Project) =>
  new Map(project.verdictFacts.map((fact) => [fact.item.toLowerCase(), fact.maxReviews]));

function taskFindings(item: Item, limit = DEFAULT_MAX_REVIEWS): Finding[] {
  const findings: Finding[] = [];
  if (item.verdicts.length > limit)
    findings.push(
      onItem(item, item.parts, TOO_MANY, `${plural(item.verdicts.length, "review")}, of ${limit} allowed.`),
    );
  for (const { verdict, blocking, launch } of item.verdicts) {
    if (verdict !== "PASS" || !blocking) continue;
    const detail = `Approved with ${plural(blocking, "blocking finding")}.`;
    findings.push(launch ? onLaunch(launch, APPROVED, detail) : onItem(item, [], APPROVED, detail));
  }
  for (const launch of new Set(item.verdicts.map((verdict) => verdict.launch))) {
    if (launch && hasEdited(launch)) findings.push(onLaunch(launch, SELF_REVIEW, "It edited, then gave a verdict."));
  }
  return findings;
}

export function checkTasks(project: Project, items: Item[]): Finding[] {
  const limits = limitsOf(project);
  return items.flatMap((item) => taskFindings(item, limits.get(item.id.toLowerCase())));
}

export const checkCodexSettings = (project: Project): Finding[] =>
  Object.entries(hostSettings(project, "codex")).flatMap(([key, value]) => {
    if (key.startsWith("agents.default_subagent_")) return onProject(project, DEFAULTED, `${key} is ${value}.`);
    return key === "agents.max_depth" && value !== 1 ? onProject(project, NESTED, `${key} is ${value}.`) : [];
  });
