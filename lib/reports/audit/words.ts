// The audit in words, the same on a page and in the terminal. None of it is escaped.
import { formatCount, formatDollars, formatTokens, plural } from "../../text/format";
import type { Audit } from "./audit";
import type { FindingGroup } from "./groups";
import { tallyRoutes } from "./rows-in-use";

export function followedSentence({ routes }: Audit): string {
  const { launches, judged, followed, explained } = tallyRoutes(routes);
  if (!launches) return "There is no launch to judge.";
  if (!judged) return "No table is known for these launches, so none can depart from one.";
  const withReason = explained ? `, and ${formatCount(explained)} left it with a reason` : "";
  return `${formatCount(followed)} of ${plural(judged, "launch", "launches")} followed their row${withReason}.`;
}

export function findingsSentence({ groups }: Audit): string {
  const faults = groups.filter(({ level }) => level === "fault").length;
  const advice = groups.length > faults && plural(groups.length - faults, "piece of advice", "pieces of advice");
  if (!faults) return advice ? `No routing fault, and ${advice}.` : "Nothing to mend.";
  return `${plural(faults, "routing fault")} to mend${advice ? `, and ${advice}` : ""}.`;
}

/** "3 launches, $4.10". */
export function describeExtent({ findings, launches, cost, tokens, ledgerTokens }: FindingGroup): string {
  const items = findings.filter(({ launch, itemId }) => itemId && !launch).length;
  const spent =
    (cost !== null && formatDollars(cost)) ||
    (tokens !== null && `${formatTokens(tokens)} tokens`) ||
    (ledgerTokens !== null && `${formatTokens(ledgerTokens)} ledger tokens`);
  const parts = [
    items && plural(items, "item"),
    launches.length && plural(launches.length, "launch", "launches"),
    spent,
  ];
  return parts.filter(Boolean).join(", ") || "in the project's files";
}
