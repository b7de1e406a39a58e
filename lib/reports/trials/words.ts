// Trials and changes in words, the same on a page, in the terminal and in the retro. None of it is escaped.

import { isMeasured } from "../../model";
import { formatDollars, formatModel, formatPercent, formatSetting, plural } from "../../text/format";
import type { Outcomes } from "../outcomes/outcomes";
import { classNameOf } from "../rule/wording";
import type { Change } from "./after-change";
import type { Trial } from "./trials";

export const ESTIMATE_NOTE =
  "Savings are estimates from your own tokens, list prices and Claude Code's effort cost index. They are never evidence.";

/** "builder standard: opus-5-5 medium → opus-5-5 low". */
export const stepTitle = ({ row, from, to }: Trial | Change): string =>
  `${classNameOf(row)}: ${formatSetting(from)} → ${formatSetting(to)}`;

export function basisSentence({ saving, paceDays, from }: Trial): string {
  if (!saving) return "No saving can be estimated: tokens, a price or the model's cost index is lacking.";
  const launches = `${plural(saving.launches, "launch", "launches")} over ${plural(paceDays, "day")}`;
  const basis =
    saving.from === "tokens" ? `From ${launches}.` : `From the ledger tokens of ${launches}, priced as output.`;
  if (saving.indexFrom) return `${basis} The effort cost index is that of ${formatModel(saving.indexFrom)}.`;
  return isMeasured(from) ? basis : `${basis} No effort was recorded, so this goes by model alone.`;
}

export function estimateSentence(trial: Trial): string {
  const { saving } = trial;
  if (!saving) return basisSentence(trial);
  const amount =
    saving.perMonth > 0 ? `${formatDollars(saving.perMonth)} a month (${formatPercent(saving.share)})` : "none";
  return `Estimated saving: ${amount}. ${basisSentence(trial)}`;
}

export function paceSentence({ progress, needed, obstacle, days }: Trial): string {
  const running = progress === null ? "" : `So far: ${progress} of ${plural(needed, "merged item")}. `;
  if (obstacle) return `${running}${obstacle}`;
  if (days === null) return `${running}No merged item is linked to this class yet, so its pace is unknown.`;
  const wanted = progress === null ? plural(needed, "merged item") : "The rest";
  return `${running}${wanted} should take about ${plural(days, "day")}.`;
}

export const trialSentence = (trial: Trial): string => `${estimateSentence(trial)} ${paceSentence(trial)}`;

const escapesOf = ({ escapes, merged }: Outcomes) => `${escapes} of ${merged}`;

export function adviceSentence({ advice, before, after, from, escapedEvidence, isRateHigher }: Change): string {
  const rates = `${escapesOf(after)} merged items escaped since${before.escapes === null ? "" : `, against ${escapesOf(before)} before`}`;
  switch (advice) {
    case "go-back": {
      const ids = escapedEvidence.map(({ id }) => id).join(", ");
      const why = isRateHigher ? `${rates}, which is clearly more` : `its evidence has a confirmed escape, on ${ids}`;
      return `Go back to ${formatSetting(from)}: ${why}.`;
    }
    case "keep":
      return `No reason to go back: ${rates}.`;
    case "too-early":
      return `Too early to judge: ${plural(after.merged, "merged item")} since.`;
    case "unmeasured":
      return `The escapes of its ${plural(after.merged, "merged item")} since could not be checked.`;
  }
}

export function madeSavingSentence({ saving, after }: Change): string {
  if (!saving) return "The saving is unknown until both sides have a priced, completed item of like size.";
  const [total, each] = [saving.total, saving.perItem].map((amount) => formatDollars(Math.abs(amount)));
  const amount = saving.total >= 0 ? `saved ${total}` : `cost ${total} more`;
  return `It has ${amount} on ${plural(after.coverage.cost, "completed item")}, ${each} each, at list price.`;
}

export const changeSentence = (change: Change): string => `${adviceSentence(change)} ${madeSavingSentence(change)}`;
