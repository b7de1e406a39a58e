// A proposal in words, the same on a page, in the terminal and in an export. None of it is escaped.

import { citeItem, type Escape } from "../../model";
import { formatDollars, formatPercent, formatSetting, plural } from "../../text/format";
import { dayOf, unique } from "../../util";
import { isSilentGate } from "./counting";
import type { LeftOutReason, Proposal } from "./proposal";
import { ERROR_BUDGET, SETTLED_DAYS } from "./rule";

const MOST_NAMED = 3;

export const LEFT_OUT: Record<LeftOutReason, string> = {
  "outside-window": "it finished before the window, but its escape is inside",
  "not-merged": "it was not merged",
  "after-merge": "this seat first worked on it after its merge",
  "unknown-tier": "its tier is unknown",
  "unmeasured-setting": "a launch's model or effort is unmeasured",
  mixed: "a launch ran on several settings",
  "another-setting": "another setting of this seat also worked on it",
  "too-young": "its merge is younger than the minimum age",
  "escape-elsewhere": "it has an escape, though this gate did not pass it",
};

/** "builder standard". */
export const classNameOf = ({ seat, tier }: Pick<Proposal, "seat" | "tier">): string =>
  tier ? `${seat} ${tier}` : seat;

/** With the folder of a nested agent file, since the top may have a seat of the same name. */
export const placeOf = ({ row }: Proposal): string => (row.within ? ` in ${row.within}/` : "");

/** "builder standard: opus-5-5 medium → sonnet-5-5 medium". */
export const titleOf = (proposal: Proposal): string =>
  `${classNameOf(proposal)}${placeOf(proposal)}: ${formatSetting(proposal.from)} → ${formatSetting(proposal.to)}`;

function itemsWith({ liveEscapes }: Proposal, status: Escape["status"]): string {
  const ids = unique(liveEscapes.filter((live) => live.escape.status === status).map(({ item }) => citeItem(item)));
  return ids.slice(0, MOST_NAMED).join(", ") + (ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : "");
}

function pastSentence({ past, window, zone }: Proposal): string {
  if (!past) return "";
  const today = past.statusToday ? `Today its status is ${past.statusToday}` : "Today it is no candidate";
  return ` That is as of ${dayOf(window.to - 1, zone)}. ${today}, and only today's proposals are exported.`;
}

/** Why it has its status: what it rests on, or what it lacks. */
export function explainStatus(proposal: Proposal): string {
  const { counted, unchecked, rule, floor, blockedUntil, zone } = proposal;
  const merges = plural(counted.length, "merged item");
  if (proposal.direction === "up") {
    const budget = `above the ${formatPercent(ERROR_BUDGET)} error budget`;
    return `${proposal.escapes} of ${merges} had a confirmed escape, ${budget}. This step up is Seatwise's own rule.${pastSentence(proposal)}`;
  }
  switch (proposal.status) {
    case "blocked":
      return (
        floor?.reason ??
        `A confirmed escape on ${itemsWith(proposal, "confirmed")} blocks it until ${dayOf(blockedUntil ?? 0, zone)}.`
      );
    case "collecting":
      return `${counted.length} of ${plural(rule.mergedItems, "merged item")}: it needs ${rule.mergedItems - counted.length} more.`;
    case "unmeasured":
      return `The escapes of ${plural(unchecked.length, "item")} could not be checked. ${unchecked[0]}`;
    case "review":
      return `It has ${merges}, and waits for a ruling on a suspected escape on ${itemsWith(proposal, "suspected")}.`;
    case "no-saving":
      return `${merges} with no escape found, but it costs no less per completed item than the table's setting.`;
    case "ready":
      return `${merges} with no escape found.${pastSentence(proposal)}`;
  }
}

function boundSentence({ direction, bound, baseline }: Proposal): string | null {
  if (bound === null) return null;
  const own = `Escape rate at ${direction === "up" ? "least" : "most"} ${formatPercent(bound, 1)}, at 95% confidence.`;
  if (direction === "up") return own;
  if (!baseline || baseline.escapeRate === null) return `${own} That of the table's setting is unmeasured.`;
  return `${own} The table's setting had ${baseline.escapes} of ${baseline.merged}, or ${formatPercent(baseline.escapeRate, 1)}.`;
}

export function savingSentence({ direction, saving, outcomes }: Proposal): string | null {
  if (direction === "up") return null;
  if (!saving) {
    const lacking = outcomes.costPerCompletedItem === null ? "this setting" : "the table's setting";
    return `The saving is unknown: ${lacking} has no priced, completed item in this class.`;
  }
  if (saving.perItem <= 0) return `It costs ${formatDollars(Math.abs(saving.perItem))} more per completed item.`;
  const monthly = saving.perMonth === null ? "" : `, about ${formatDollars(saving.perMonth)} a month`;
  return `It saves ${formatDollars(saving.perItem)} per completed item${monthly}, at list price.`;
}

export function youthSentence({ youngUntil, age, zone }: Proposal): string | null {
  if (youngUntil === null) return null;
  const settled = `${age?.settled} of its merges ${age?.settled === 1 ? "is" : "are"} ${SETTLED_DAYS} days old`;
  return `It is young until ${dayOf(youngUntil, zone)}: ${settled}, so escapes may still show.`;
}

/** How far its terms can be trusted. */
export function listCaveats(proposal: Proposal): string[] {
  const { row, from, counted, leftOut, effortIsRequested, isSuperseded } = proposal;
  const notPassed = leftOut.filter(({ reason }) => reason === "escape-elsewhere").length;
  const silent = counted.filter(isSilentGate).length;
  const assigned = counted.filter(({ first }) => first.trial).length;
  const helped = counted.filter(
    ({ item, first, role }) =>
      role === "builder" && item.parts.some((launch) => launch.role === "builder" && launch.seat !== first.seat),
  ).length;
  return [
    assigned > 0 &&
      `${assigned < counted.length ? `${assigned} of the` : "All the"} items that count were assigned at random, in a trial.`,
    notPassed > 0 && `It leaves out ${plural(notPassed, "merged item")} with an escape that this gate did not pass.`,
    silent > 0 && `No verdict of this gate was found on ${silent} of the items that count.`,
    helped > 0 && `Another seat also built on ${helped} of the items that count, and its cost is not in the saving.`,
    row.standIn && "No table names this seat's model, so its most used setting stands in.",
    !row.standIn && from.effort !== row.setting.effort && "The row names no effort, so the most used one stands in.",
    !row.isKnown && "The table of that time was never seen, so the first version seen stands in.",
    effortIsRequested && "Some efforts are from the ledger, which records what was requested and not what ran.",
    isSuperseded && "The row has changed since, so this is not exported.",
  ].filter((caveat) => typeof caveat === "string");
}

/** What the export alone does not do. */
export const explainApplying = ({ cannotApply, alsoChange }: Proposal): string[] =>
  cannotApply ? [`It cannot be exported. ${cannotApply}`] : alsoChange.map((sentence) => `Also: ${sentence}`);

/** All that someone should know before making the change. */
export const explainProposal = (proposal: Proposal): string[] =>
  [
    explainStatus(proposal),
    youthSentence(proposal),
    boundSentence(proposal),
    savingSentence(proposal),
    ...listCaveats(proposal),
    ...proposal.touches,
    ...explainApplying(proposal),
  ].filter((sentence) => sentence !== null);
