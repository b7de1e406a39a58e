// Why more items of the same kind would not move a candidate.
import { isAlias, isMeasured } from "../../model";
import { formatModel, formatSetting, plural } from "../../text/format";
import { BAND_WORDS } from "../outcomes/sizes";
import type { LeftOutReason, Proposal } from "./proposal";

/** What to do where every item so far was left out for one reason, and the next would be too. */
const REMEDIES: Partial<Record<LeftOutReason, string>> = {
  "unknown-tier": "Its items have no tier, so none counts. Give each a tier, or let Seatwise read the plan.",
  "after-merge": "This seat only works on items after their merge, and those never count.",
  "no-code": "None of its merged items has a code line, and only those that change code count.",
};

function describeSetting({ to, from, leftOut }: Proposal): string | undefined {
  if (isAlias(to.model)) return `Its records name no version of ${to.model}, so none counts. Only transcripts do.`;
  if (!isMeasured(to) && leftOut.every(({ reason }) => reason === "unmeasured-setting")) {
    return (
      `No effort was recorded on ${formatModel(to.model)}, so it cannot be held against ${formatSetting(from)}. ` +
      "Update the agent's client, or install the recorder that `seatwise hook-settings` prints."
    );
  }
  return undefined;
}

function describeNoneCounting(proposal: Proposal): string | undefined {
  const { project, leftOut } = proposal;
  const merged = leftOut.filter(({ reason }) => reason !== "not-merged" && reason !== "outside-window");
  if (!merged.length && !project.histories.length)
    return "No repository was read, so none of its items shows as merged. Let Seatwise read a clone.";
  const [first] = merged;
  const remedy = first && merged.every(({ reason }) => reason === first.reason) ? REMEDIES[first.reason] : undefined;
  return describeSetting({ ...proposal, leftOut: merged }) ?? remedy;
}

/** In whole sentences. Null where it only needs more items. */
export function findObstacle(proposal: Proposal): string | null {
  const { status, counted, leftOut, rule, lackingBand } = proposal;
  if (status !== "collecting") return null;
  const needed = rule.mergedItems - counted.length;
  const young = leftOut.filter(({ reason }) => reason === "too-young").length;
  if (needed > 0 && young >= needed)
    return `It waits for ${plural(needed, "more merge")} to be ${plural(rule.minAgeDays, "day")} old.`;
  if (needed <= 0 && lackingBand)
    return `It needs one of ${BAND_WORDS[lackingBand]}, where the table's setting spends most.`;
  return (counted.length ? undefined : describeNoneCounting(proposal)) ?? null;
}
