// The ontology-atlas convention's own rules.

import type { Cause, Finding, Launch, Project } from "../../../lib/model";
import { isLookup, onLaunch, onProject } from "../../../lib/model";
import { isParents } from "../../../lib/reports/audit/mismatch";
import { tableVersions } from "../../../lib/reports/routing/versions";
import { formatModel } from "../../../lib/text/format";

const DEBUGGING = /\b(?:debug|diagnos|root[ -]cause|investigat)/i;

const NO_LIMITS: Cause = {
  kind: "open-agent-file",
  cause: "Every agent file should set `tools` and `maxTurns`.",
  remedy: "Add them to its frontmatter. The token budget suggests a cap.",
};
const COSTLY_LOOKUP: Cause = {
  kind: "wrong-seat",
  cause: "A lookup ran on the lead's model.",
  remedy: "Send lookups to `researcher`, or name haiku in the call.",
};
const GENERAL_DEBUGGING: Cause = {
  kind: "wrong-seat",
  cause: "By its description, debugging went to `general-purpose`.",
  remedy: "Send it to `investigator`, which has a row and a turn cap.",
};

export function checkSeat(launch: Launch): Finding[] {
  const seat = launch.seat.toLowerCase();
  if ((isLookup(seat) || seat === "researcher") && isParents(launch, "model"))
    return [onLaunch(launch, COSTLY_LOOKUP, `Ran ${formatModel(launch.model)}.`)];
  const description = launch.description ?? "";
  return seat === "general-purpose" && DEBUGGING.test(description)
    ? [onLaunch(launch, GENERAL_DEBUGGING, description)]
    : [];
}

export function checkAgentFiles(project: Project): Finding[] {
  return (tableVersions(project, "claude").at(-1)?.rows ?? []).flatMap(({ seat, file, hasTools, maxTurns }) => {
    const lacking = [hasTools ? [] : "tools", maxTurns ? [] : "maxTurns"].flat().join(" or ");
    return lacking ? onProject(project, NO_LIMITS, `${file ?? seat} has no ${lacking}.`) : [];
  });
}
