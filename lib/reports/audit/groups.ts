// Findings grouped by their cause and ranked, and the words for them on a page and in the terminal.
import { type Cause, type Finding, KINDS, type Part, totalOf } from "../../model";
import { formatCount, formatDollars, formatTokens, plural } from "../../text/format";
import { compareText, groupBy, latest, shortHashOf, sumMeasured, unique } from "../../util";
import type { Measure } from "../outcomes/stints";
import type { Audit } from "./audit";
import { tallyRoutes } from "./rows-in-use";

/** How many groups a reader is shown at first. */
export const TOP_GROUPS = 5;

/** The findings of one cause. Its measures are what its launches spent, summed over those that were measured. */
export interface FindingGroup extends Cause, Record<Measure, number | null> {
  /** Short, and the same from run to run: safe in an address. */
  id: string;
  title: string;
  level: "fault" | "advice";
  /** Newest first. */
  findings: Finding[];
  launches: Part[];
  lastAt: number | null;
}

function summariseGroup([key, findings]: [string, Finding[]]): FindingGroup {
  const [{ kind, cause, remedy }] = findings as [Finding];
  const launches = unique(findings.flatMap((finding) => finding.launches));
  return {
    id: shortHashOf(key),
    kind,
    ...KINDS[kind],
    cause,
    remedy,
    findings: findings.toSorted((a, b) => (b.at ?? 0) - (a.at ?? 0)),
    launches,
    cost: sumMeasured(launches, (launch) => launch.cost),
    tokens: sumMeasured(launches, (launch) => launch.tokens && totalOf(launch.tokens)),
    ledgerTokens: sumMeasured(launches, (launch) => launch.ledgerTokens),
    lastAt: findings.reduce<number | null>((time, finding) => latest(time, finding.at), null),
  };
}

const GRAVITY = Object.keys(KINDS);

/** The gravest kind first, and within a kind what spent most. */
export const rankedGroups = (findings: Finding[]): FindingGroup[] =>
  [...groupBy(findings, ({ kind, cause, remedy }) => `${kind}\n${cause}\n${remedy}`)]
    .map(summariseGroup)
    .sort(
      (a, b) =>
        GRAVITY.indexOf(a.kind) - GRAVITY.indexOf(b.kind) ||
        (b.cost ?? 0) - (a.cost ?? 0) ||
        (b.ledgerTokens ?? 0) - (a.ledgerTokens ?? 0) ||
        compareText(a.cause, b.cause),
    );

// None of these sentences is escaped.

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
