import { dayOf } from "../../util";
import { findObstacle } from "./obstacles";
import type { Proposal } from "./proposal";
import { explainStatus, listCaveats } from "./wording";

/** What `report --json` and the exports print. Scripts rely on these keys: add, and never rename. */
export function proposalJson(proposal: Proposal) {
  const { seat, tier, direction, from, to, status, merged, escapes, row, baseline, saving, window, zone } = proposal;
  const day = (time: number | null) => (time === null ? null : dayOf(time, zone));
  return {
    id: proposal.id,
    project: proposal.project.id,
    host: row.host.name,
    seat,
    tier,
    direction,
    from,
    to,
    status,
    statusToday: proposal.past ? proposal.past.statusToday : status,
    reason: explainStatus(proposal),
    chosen: proposal.isChosen,
    merged,
    needed: direction === "down" ? proposal.rule.mergedItems : null,
    escapes,
    escapeRateBound: proposal.bound,
    young: proposal.youngUntil !== null,
    youngUntil: day(proposal.youngUntil),
    blockedUntil: day(proposal.blockedUntil),
    mergeAgeDays: proposal.age,
    costPerCompletedItem: proposal.outcomes.costPerCompletedItem,
    savingPerItem: saving?.perItem ?? null,
    savingPerMonth: saving?.perMonth ?? null,
    reviewCostPerItem: saving?.reviews ?? null,
    byModelAlone: proposal.isByModelAlone,
    sizes: proposal.sizes,
    sizeNeeded: proposal.lackingBand,
    sizesWithNoSaving: saving?.lacking ?? [],
    obstacle: findObstacle(proposal),
    table: { name: row.table.name, origin: row.origin, source: row.source, isStandIn: row.standIn !== null },
    baseline: baseline && {
      ...baseline.setting,
      merged: baseline.merged,
      escapes: baseline.escapes,
      escapeRate: baseline.escapeRate,
      costPerCompletedItem: baseline.costPerCompletedItem,
    },
    window: { from: day(window.from), to: day(window.to - 1) },
    counted: proposal.counted.map(({ item }) => item.id),
    leftOut: proposal.leftOut.map(({ stint, reason }) => ({ item: stint.item.id, reason })),
    liveEscapes: proposal.liveEscapes.map((live) => ({
      item: live.item.id,
      id: live.escape.id,
      kind: live.escape.kind,
      status: live.escape.status,
    })),
    caveats: listCaveats(proposal),
    touches: proposal.touches,
    alsoChange: proposal.alsoChange,
    cannotApply: proposal.cannotApply,
  };
}
