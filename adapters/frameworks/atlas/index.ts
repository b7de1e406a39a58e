// The ontology-atlas convention, as of October 2026.

import type { Framework, RecordedLaunch } from "../../../lib/model";
import { prescribe } from "../../../lib/model";
import { checkAgentFiles, checkSeat } from "./checks";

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
