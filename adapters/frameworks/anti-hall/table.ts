// anti-hall's skills/MODEL-POLICY.md. Its builder and critic run on Codex, so on Claude their fallbacks are the rows.

import { effortRank, type Floor, isLookup, isLower, prescribe, type Table } from "../../../lib/model";
import { formatSetting } from "../../../lib/text/format";

const CLAUDE = new Map([
  ["builder", prescribe("sonnet high")],
  ["reviewer", prescribe("sonnet xhigh", { "where it is available": "fable", "as a fallback": "opus" })],
  ["auditor", prescribe("opus high")],
  ["critic", prescribe("opus")],
  ["planner", prescribe("opus xhigh", { "by choice": "sonnet xhigh" })],
  ["debugger", prescribe("opus high")],
]);
const CODEX = new Map([
  ["builder", { setting: { model: null, effort: "medium" }, conditions: [] }],
  ["critic", prescribe("gpt-5.6-sol xhigh")],
]);

const NO_LOW_REVIEW: Floor = {
  reason: "anti-hall allows no review below high effort.",
  isBrokenBy: ({ effort }) => (effortRank(effort) ?? 9) < (effortRank("high") ?? 0),
};
const NO_WEAK_FALLBACK: Floor = {
  reason: "anti-hall allows no fallback gate below Opus.",
  isBrokenBy: (setting) => isLower(setting, { model: "opus", effort: null }),
};
const FLOORS = new Map([
  ["reviewer", [NO_LOW_REVIEW]],
  ["auditor", [NO_LOW_REVIEW]],
  ["critic", [NO_LOW_REVIEW, NO_WEAK_FALLBACK]],
]);

export const table: Table = {
  name: "anti-hall",
  title: "anti-hall's model policy",
  rowOf(seat, { name: host }) {
    if (host !== "claude") return host === "codex" ? CODEX.get(seat) : undefined;
    return isLookup(seat) ? prescribe("haiku") : CLAUDE.get(seat);
  },
  floorsOf: (seat) => FLOORS.get(seat) ?? [],
  adviceFor: (seat, _host, to) =>
    `In the anti-hall plugin, set the ${seat} row of skills/MODEL-POLICY.md to ${formatSetting(to)}, and that seat's ` +
    "model and effort options in ship-it.workflow.js and deadly-loop.workflow.js.",
};
