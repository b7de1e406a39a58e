import { type Escape, floorBrokenBy, isMeasured } from "../../model";
import { lowerBound, upperBound } from "../../stats/binomial";
import { DAY, isWithin, unique } from "../../util";
import { sumOutcomes } from "../outcomes/outcomes";
import { bandOf } from "../outcomes/sizes";
import type { Stint } from "../outcomes/stints";
import { rungAbove } from "../routing/ladder";
import { findMainBand, measureSaving } from "./baseline";
import { escapesWithin, type SeatClass } from "./classes";
import { measureAge, sortEvidence, type Terms, whyUnchecked } from "./counting";
import type { Baseline, Proposal } from "./proposal";
import { needsStepUp, statusOf } from "./rule";

/** The part of a proposal that its evidence decides. */
export type Step = Omit<
  Proposal,
  | "id"
  | "project"
  | "seat"
  | "tier"
  | "row"
  | "isChosen"
  | "isSuperseded"
  | "past"
  | "rule"
  | "window"
  | "zone"
  | "touches"
  | "cannotApply"
  | "alsoChange"
  | "settingsFile"
>;

function gatherEvidence(stints: Stint[], { window }: Terms) {
  return {
    outcomes: sumOutcomes(stints.filter(({ item }) => isWithin(item.at, window))),
    liveEscapes: stints.flatMap((stint) =>
      escapesWithin(stint, window).map((found) => ({ item: stint.item, escape: found })),
    ),
    effortIsRequested: stints.some(({ first }) => first.effortFrom === "ledger"),
  };
}

function countSizes(stints: Stint[]): Step["sizes"] {
  const sizes = { small: 0, medium: 0, large: 0, unsized: 0 };
  for (const { item } of stints) sizes[bandOf(item)]++;
  return sizes;
}

/** `stints`: all that the seat began on the lower setting. */
export function stepDown(
  { from, to }: Pick<Proposal, "from" | "to">,
  stints: Stint[],
  seatClass: SeatClass,
  baseline: Baseline | null,
  terms: Terms,
): Step {
  const hasNoEffort = (baseline?.setting ?? from).effort === null;
  const isByModelAlone = hasNoEffort && to.effort === null;
  const { counted, leftOut } = sortEvidence(stints, seatClass.row, terms, isByModelAlone);
  const sizes = countSizes([
    ...counted,
    ...leftOut.flatMap(({ stint, reason }) => (reason === "same-session" ? stint : [])),
  ]);
  const mainBand = baseline && seatClass.row.tier === null ? findMainBand(baseline) : null;
  const lackingBand = mainBand && !sizes[mainBand] ? mainBand : null;
  const evidence = gatherEvidence(stints, terms);
  const having = (status: Escape["status"]) => evidence.liveEscapes.filter((live) => live.escape.status === status);
  const confirmed = having("confirmed");
  const escaped = unique(confirmed.map(({ item }) => item));
  const unchecked = stints.flatMap((stint) => whyUnchecked(stint, terms) ?? []);
  const floor = floorBrokenBy(seatClass.row, to) ?? null;
  const saving = measureSaving(stints, baseline, seatClass, terms);
  const candidate = {
    counted: counted.length,
    unchecked: unchecked.length,
    confirmedEscapes: escaped.length,
    suspectedEscapes: unique(having("suspected").map(({ item }) => item)).length,
    lacksSize: lackingBand !== null,
    breaksFloor: floor !== null,
    saving: saving?.perItem ?? null,
  };
  const trials = unique([...counted.map(({ item }) => item), ...escaped]).length;
  const lastEscape = confirmed.reduce((last, live) => Math.max(last, live.item.at ?? 0, live.escape.at ?? 0), 0);
  return {
    direction: "down",
    from,
    to,
    status: statusOf(candidate, terms.rule),
    ...evidence,
    counted,
    leftOut,
    merged: counted.length + leftOut.filter(({ reason }) => reason === "escape-elsewhere").length,
    escapes: escaped.length || (unchecked.length ? null : evidence.outcomes.escapes),
    unchecked,
    bound: trials && !unchecked.length ? upperBound(escaped.length, trials) : null,
    isByModelAlone,
    sizes,
    lackingBand,
    floor,
    blockedUntil: escaped.length && !floor ? lastEscape + terms.rule.windowDays * DAY : null,
    ...measureAge(counted, terms),
    baseline,
    saving,
  };
}

/** `stints`: those of the baseline. An item that could not be checked counts as clean, which only lowers the bound. */
export function stepUp(stints: Stint[], { row }: SeatClass, baseline: Baseline, terms: Terms): Step | undefined {
  const { escapes, merged } = baseline;
  const to = escapes && needsStepUp(escapes, merged) ? rungAbove(row, baseline.setting) : undefined;
  if (!to || !escapes) return undefined;
  const counted = stints.filter(({ item }) => item.status === "merged");
  return {
    direction: "up",
    from: row.standIn ?? row.setting,
    to,
    status: "ready",
    ...gatherEvidence(stints, terms),
    counted,
    leftOut: stints.filter(({ item }) => item.status !== "merged").map((stint) => ({ stint, reason: "not-merged" })),
    merged,
    escapes,
    unchecked: [],
    bound: lowerBound(escapes, merged),
    isByModelAlone: !isMeasured(baseline.setting),
    sizes: countSizes(counted),
    lackingBand: null,
    floor: null,
    blockedUntil: null,
    age: measureAge(counted, terms).age,
    youngUntil: null,
    baseline,
    saving: null,
  };
}
