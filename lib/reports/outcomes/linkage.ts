// Where the money went: what reached a merged item, and for the rest, why not and what would help.
import { type Filter, hasBuilt, isSubagent, itemNamed, launchCount, type Part, type Team } from "../../model";
import { formatDollars, formatPercent } from "../../text/format";
import { groupBy, sumMeasured } from "../../util";
import { countLaunches, partSpends } from "./spending";

export interface Share {
  key: keyof typeof SHARES;
  label: string;
  /** Dollars at list price. Null where none of it is measured. */
  cost: number | null;
  /** Of all priced spending. */
  share: number | null;
  launches: number;
  /** Null where nothing is amiss. Code is in backticks. */
  step: string | null;
}

const SHARES = {
  merged: ["On merged items", null],
  open: ["On open items", "It counts once it merges. If it has, run `git fetch` in the clone."],
  unmerged: ["On items that ended with no merge", null],
  "no-repository": [
    "In projects whose repository was not read",
    "Run `seatwise --repo <folder>` with a clone of the project.",
  ],
  uncommitted: [
    "Edits that reached no commit on the default branch",
    "They count once they land. If they have, run `git fetch` in the clone.",
  ],
  subagents: ["Subagents whose work led to no item", null],
  reading: ["Sessions that only read, planned or directed", null],
  overhead: ["The hosts' own calls, such as compactions", null],
  unpriced: ["On models with no price", "Give their prices under `[prices]` in the config file."],
  "no-transcript": [
    "Launches whose transcripts are gone or elsewhere",
    "Run Seatwise before the host deletes them, or where the agents ran, and bring its facts here with `seatwise share`.",
  ],
} as const;

/** How many more subagents have built than sessions. */
function leadOfSubagents({ parts }: Team): number {
  const inSessions = parts.filter((part) => part.isSession && (part.role === "builder" || hasBuilt(part)));
  const delegated = parts.filter((part) => !part.isSession && part.role === "builder");
  return launchCount(delegated) - launchCount(inSessions);
}

export const isDelegating = (team: Team): boolean => leadOfSubagents(team) > 0;

/** Someone who builds in their own sessions writes no briefs. */
export const buildsInSessions = (team: Team): boolean => leadOfSubagents(team) < 0;

/** How this team's work would become items. */
export function stepToItems(team: Team): string {
  if (isDelegating(team))
    return "Put a line `Item: <id>` in each brief, or have builders work on a branch of their own.";
  return team.projects.some(({ histories }) => histories.length)
    ? "A session's work, with that of its subagents, becomes an item once it is committed."
    : SHARES["no-repository"][1];
}

function placeOf(team: Team, part: Part): Share["key"] {
  if (part.cost === null) return part.tokens ? "unpriced" : "no-transcript";
  const item = itemNamed(team, part.project, part.itemId);
  if (item && item.status !== "open") return item.status === "merged" ? "merged" : "unmerged";
  if (!item && part.seat === "overhead") return "overhead";
  if (!item && part.isSession && (!hasBuilt(part) || part.framework.seats?.sessionsOnlyDirect)) return "reading";
  const isAside = !item && !part.isSession && isSubagent(part) && !hasBuilt(part);
  if (isAside) return "subagents";
  if (!part.project.histories.length) return "no-repository";
  return item ? "open" : "uncommitted";
}

/** Merged work first, then the largest. Their dollars add up to the total. */
export function shareOutCost(team: Team, filter: Filter): Share[] {
  const spends = partSpends(team, filter);
  const total = sumMeasured(spends, ({ cost }) => cost);
  const briefs = isDelegating(team) ? stepToItems(team) : null;
  return [...groupBy(spends, ({ launch }) => placeOf(team, launch))]
    .map(([key, own]): Share => {
      const cost = sumMeasured(own, (spend) => spend.cost);
      const [label, step] = SHARES[key];
      const share = cost !== null && total ? cost / total : null;
      return { key, label, cost, share, launches: countLaunches(own), step: key === "subagents" ? briefs : step };
    })
    .sort((a, b) => Number(b.key === "merged") - Number(a.key === "merged") || (b.cost ?? -1) - (a.cost ?? -1));
}

/** Null where nothing has a price. */
export function linkageSentence(shares: Share[]): string | null {
  const total = sumMeasured(shares, ({ cost }) => cost);
  if (!total) return null;
  const merged = shares.find(({ key }) => key === "merged")?.cost ?? 0;
  return `${formatDollars(merged)} of ${formatDollars(total)} (${formatPercent(merged / total)}) is on merged items.`;
}
