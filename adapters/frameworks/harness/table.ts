// Claude Code Harness, as of September 2026. The table lives in the plugin, and what it calls tiers are kinds of seat.
import { type Prescription, prescribe, type Table } from "../../../lib/model";

const hosts = (claude: Prescription, codex: string, cursor: string, grok: string): Record<string, Prescription> => ({
  claude,
  codex: prescribe(codex),
  cursor: prescribe(cursor),
  grok: prescribe(grok),
});

const LITE = hosts(prescribe("claude-haiku-4-5"), "gpt-5.6-luna low", "composer-2-fast low", "grok-4.5 low");
const DEEP = hosts(prescribe("claude-fable-5-1 high"), "gpt-6-astra xhigh", "claude-fable-5 xhigh", "grok-4.6 xhigh");
const WORKER = hosts(
  prescribe("claude-sonnet-5 medium", { "on risky work": "claude-sonnet-5 high" }),
  "gpt-5.6-luna max",
  "composer-2.5-fast medium",
  "grok-4.5 medium",
);
const REVIEW = hosts(
  prescribe("claude-sonnet-5 xhigh", { "when the routing script launches it": "claude-fable-5-1 high" }),
  "gpt-6-astra xhigh",
  "composer-2.5-fast xhigh",
  "grok-4.6 xhigh",
);
const RELEASE = hosts(prescribe("claude-sonnet-5 high"), "gpt-6-astra high", "composer-2.5-fast high", "grok-4.6 high");

const SEATS = new Map([
  ["explorer", { arm: "lite", rows: LITE }],
  ["worker", { arm: "worker", rows: WORKER }],
  ["planner", { arm: "deep", rows: DEEP }],
  ["advisor", { arm: "advisor", rows: DEEP }],
  ["reviewer", { arm: "review", rows: REVIEW }],
  ["release", { arm: "release", rows: RELEASE }],
]);

export const table: Table = {
  name: "harness",
  title: "Claude Code Harness's table",
  rowOf: (seat, host) => SEATS.get(seat)?.rows[host.name],
  adviceFor(seat, { name: host }, { model, effort }) {
    if (host === "codex") return undefined;
    const arm = `the line ${SEATS.get(seat)?.arm}) MODEL="${model}"; EFFORT="${effort ?? ""}" in scripts/model-routing.sh`;
    if (host !== "claude") return `In the Harness plugin, write ${arm}.`;
    const lines = `model: ${model}${effort ? ` and effort: ${effort}` : ""}`;
    return `In the Harness plugin, write ${lines} in the frontmatter of agents/${seat}.md, or ${arm}.`;
  },
};
