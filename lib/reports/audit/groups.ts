import type { Cause, Finding, Launch } from "../../model";
import { KINDS, totalOf } from "../../model";
import { compareText, groupBy, latest, shortHashOf, sumMeasured, unique } from "../../util";
import type { Measure } from "../outcomes/stints";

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
  launches: Launch[];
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
