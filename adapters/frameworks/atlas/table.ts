// The ontology-atlas convention, as of October 2026. It holds only for seats whose agent file was not read.
import { type Convention, row } from "../../../lib/reports/routing/teams/convention";

const TABLE = new Map([
  ["researcher", row("haiku low")],
  ["implementer", row("sonnet medium")],
  ["planner", row("opus xhigh")],
  ["product-planner", row("opus xhigh")],
  ["investigator", row("opus xhigh")],
  ["reviewer", row("opus xhigh", { "on a one-way decision": "fable" })],
  ["design-guardian", row("opus xhigh")],
]);

export const atlas: Convention = {
  title: "the ontology-atlas convention",
  rowOf: (seat, host) => (host === "claude" ? TABLE.get(seat) : undefined),
};
