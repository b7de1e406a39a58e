// anti-hall's own rules. Its floors are the table's, and the rest of its advice holds for every team.

import { type Cause, type Finding, type Item, onItem, onLaunch, type Part } from "../../../lib/model";
import { wasLeftOut } from "../../../lib/reports/audit/route";
import { isCompleted } from "../../../lib/reports/outcomes/stints";
import { formatSetting, plural } from "../../../lib/text/format";
import { groupBy } from "../../../lib/util";
import { FORWARDER } from "./labels";

const GATES = ["reviewer", "auditor", "critic"];
const [WARN_AT_ROUNDS, MOST_ROUNDS, MOST_ESCALATIONS] = [10, 15, 2];

const UNNAMED: Cause = {
  kind: "unnamed-model",
  cause: "An agent was spawned with no `model`, so it took a default or the session's.",
  remedy: "Pass `model` in every spawn, as anti-hall's model policy asks.",
};
const MISSING_GATE: Cause = {
  kind: "missing-gate",
  cause: "The last round of a completed item ran without all of reviewer, auditor and critic.",
  remedy: "Run the missing gate on the merged head.",
};
const LONG_LOOP: Cause = {
  kind: "too-many-rounds",
  cause: `anti-hall warns at ${WARN_AT_ROUNDS} rounds and stops at ${MOST_ROUNDS}.`,
  remedy: "Stop the loop and split the change.",
};
const ESCALATED: Cause = {
  kind: "too-many-rounds",
  cause: `A plan was escalated more than ${MOST_ESCALATIONS} times.`,
  remedy: "Stop the plan and hand it to a person.",
};

export function checkNamedModel(launch: Part): Finding[] {
  const isSpawn = launch.seat !== FORWARDER;
  return isSpawn && wasLeftOut(launch, "model") ? [onLaunch(launch, UNNAMED, `Ran ${formatSetting(launch)}.`)] : [];
}

/** A phase's gates are one round. Round numbers start again in each run of a workflow. */
function roundsOf(item: Item): Part[][] {
  const gates = item.parts.filter((launch) => launch.role === "gate" && launch.workflow);
  return [...groupBy(gates, ({ workflow }) => `${workflow?.run} ${workflow?.label.split(":")[0]}`).values()];
}

/** A `codex-rescue` launch forwards the critic's review to Codex. */
const seatFilledBy = ({ seat }: Part) => (seat === FORWARDER ? "critic" : seat);

export function checkRounds(item: Item): Finding[] {
  const findings: Finding[] = [];
  const rounds = roundsOf(item);
  const last = rounds.at(-1) ?? [];
  const missing = GATES.filter((gate) => !last.some((launch) => seatFilledBy(launch) === gate));
  if (last.length && missing.length && isCompleted(item))
    findings.push(onItem(item, last, MISSING_GATE, `No ${missing.join(" or ")}.`));
  if (rounds.length >= WARN_AT_ROUNDS)
    findings.push(onItem(item, item.parts, LONG_LOOP, `${plural(rounds.length, "round")}.`));
  const escalations = item.facts.findLast((fact) => fact.escalations !== undefined)?.escalations ?? 0;
  if (escalations > MOST_ESCALATIONS)
    findings.push(onItem(item, item.parts, ESCALATED, `${plural(escalations, "escalation")}.`));
  return findings;
}
