// The ontology-atlas convention, as of October 2026: its own rules, and its table.
import {
  type Cause,
  type Finding,
  type Framework,
  isLookup,
  type Launch,
  onLaunch,
  onProject,
  type Project,
  prescribe,
  type RecordedLaunch,
} from "../../../lib/model";
import { isParents } from "../../../lib/reports/audit/route";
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

/** It holds only for seats whose agent file was not read. */
const ROWS = new Map([
  ["researcher", prescribe("haiku low")],
  ["implementer", prescribe("sonnet medium")],
  ["planner", prescribe("opus xhigh")],
  ["product-planner", prescribe("opus xhigh")],
  ["investigator", prescribe("opus xhigh")],
  ["reviewer", prescribe("opus xhigh", { "on a one-way decision": "fable" })],
  ["design-guardian", prescribe("opus xhigh")],
]);

const hasSlice = ({ brief }: RecordedLaunch) => brief.marker === "slice";

export const atlas: Framework = {
  name: "atlas",
  dialect: { marker: { name: "slice", inBrief: (text) => /^\s{0,24}# Brief:[ \t]*(.{1,200})/.exec(text)?.[1] } },
  isUsedBy: (launches) => launches.some(hasSlice),
  claims: hasSlice,
  links: { findBranch: (launch) => (hasSlice(launch) ? launch.brief.item : undefined) },
  table: {
    name: "atlas",
    title: "the ontology-atlas convention",
    rowOf: (seat, host) => (host.name === "claude" ? ROWS.get(seat) : undefined),
  },
  checks: { launch: checkSeat, project: checkAgentFiles },
};
