import type { Proposal } from "../../lib/reports/rule/proposal";
import type { Status } from "../../lib/reports/rule/rule";
import { Badge, type Tone } from "../components/badge";

export const STATUSES: Record<Status, { tone: Tone; words: string }> = {
  ready: { tone: "good", words: "Ready" },
  review: { tone: "warn", words: "Waits for a ruling" },
  unmeasured: { tone: "neutral", words: "Escapes unmeasured" },
  collecting: { tone: "accent", words: "Collecting" },
  "no-saving": { tone: "neutral", words: "No saving" },
  blocked: { tone: "bad", words: "Blocked" },
};

export function ProposalStatus({ proposal }: { proposal: Proposal }) {
  const { tone, words } = STATUSES[proposal.status];
  if (proposal.past && proposal.status === "ready") {
    const today = proposal.past.statusToday && STATUSES[proposal.past.statusToday];
    return <Badge tone={today?.tone ?? "neutral"}>Today: {today?.words ?? "No candidate"}</Badge>;
  }
  return proposal.direction === "up" ? <Badge tone="bad">Step up</Badge> : <Badge tone={tone}>{words}</Badge>;
}
