// A proposal in words, the same on a page, in the terminal and in an export. None of it is escaped.

import { citeItem, type Escape, isMeasured } from "../../model";
import { formatDollars, formatPercent, formatSetting, plural } from "../../text/format";
import { dayOf, groupBy, maxBy, unique } from "../../util";
import type { Saving } from "../outcomes/saving";
import { BAND_WORDS, BANDS, bandsInWords } from "../outcomes/sizes";
import { isSilentGate, MOST_OF_A_SESSION } from "./counting";
import { findObstacle } from "./obstacles";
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
  "no-code": "it has no code line",
  "same-session": `its session has given ${MOST_OF_A_SESSION} direct items already`,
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

function explainCollecting(proposal: Proposal): string {
  const { counted, leftOut, rule, lackingBand, unchecked } = proposal;
  const needed = rule.mergedItems - counted.length;
  const progress = `${needed > 0 ? `${counted.length} of ` : ""}${plural(Math.max(counted.length, rule.mergedItems), "merged item")}`;
  const obstacle = findObstacle(proposal);
  if (obstacle) return `${progress}. ${obstacle}`;
  if (unchecked[0]) return `${progress}, and more cannot make it ready while escapes go unchecked. ${unchecked[0]}`;
  const size = lackingBand ? `, with one of ${BAND_WORDS[lackingBand]}, where the table's setting spends most` : "";
  const merged = leftOut.filter(({ reason }) => reason !== "not-merged");
  const [reason, same = []] =
    maxBy(
      groupBy(merged, ({ reason }) => reason),
      ([, some]) => some.length,
    ) ?? [];
  const lost = reason
    ? ` ${plural(same.length, "item is", "items are")} left out, ${same.length > 1 ? "each " : ""}as ${LEFT_OUT[reason]}.`
    : "";
  return `${progress}: it needs ${needed} more${size}.${lost}`;
}

/** Why it has its status: what it rests on, or what it lacks. */
export function explainStatus(proposal: Proposal): string {
  const { counted, unchecked, floor, blockedUntil, zone } = proposal;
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
      return explainCollecting(proposal);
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

export function savingSentence({ direction, saving, outcomes, baseline }: Proposal): string | null {
  if (direction === "up") return null;
  if (!saving) {
    if (outcomes.costPerCompletedItem !== null && baseline?.costPerCompletedItem != null)
      return "The saving is unknown: the two settings have no priced items of like size.";
    const lacking = outcomes.costPerCompletedItem === null ? "this setting" : "the table's setting";
    return `The saving is unknown: ${lacking} has no priced, completed item in this class.`;
  }
  if (saving.perItem <= 0) return `It costs ${formatDollars(Math.abs(saving.perItem))} more per completed item.`;
  const monthly = saving.perMonth === null ? "" : `, about ${formatDollars(saving.perMonth)} a month`;
  return `It saves ${formatDollars(saving.perItem)} per completed item${monthly}, at list price.`;
}

/** What a saving allows for, and what it leaves out. */
export const listSavingTerms = ({ isBySize, lacking, reviews }: Saving): string[] =>
  [
    isBySize ? "Costs are compared on items of like size." : "Sizes are unknown, so costs may differ with the work.",
    lacking.length > 0 && `No saving is claimed on items of ${bandsInWords(lacking)}.`,
    reviews === null && "It has more fix rounds, and the reviews that they caused have no price.",
    Boolean(reviews) && `That allows for ${formatDollars(reviews)} per item in reviews of its extra fix rounds.`,
  ].filter((sentence) => typeof sentence === "string");

/** The sizes that the evidence covers, and the terms of the saving. */
export function describeSizes({ sizes, saving }: Proposal): string[] {
  const held = BANDS.filter((band) => sizes[band]).map((band) => `${sizes[band]} of ${BAND_WORDS[band]}`);
  const isSized = held.length > Number(sizes.unsized > 0);
  return [...(isSized ? [`Its merges by size: ${held.join(", ")}.`] : []), ...(saving ? listSavingTerms(saving) : [])];
}

export const BY_MODEL_ALONE = "Neither side recorded an effort, so this goes by model alone.";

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
    proposal.isByModelAlone && BY_MODEL_ALONE,
    !proposal.isByModelAlone &&
      proposal.baseline !== null &&
      !isMeasured(proposal.baseline.setting) &&
      "No effort was recorded on the table's setting, so its figures are those of its model.",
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
    ...describeSizes(proposal),
    ...listCaveats(proposal),
    ...proposal.touches,
    ...explainApplying(proposal),
  ].filter((sentence) => sentence !== null);
