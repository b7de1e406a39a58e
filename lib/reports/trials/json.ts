import { type Arm, deadlineOf } from "../../model";
import type { Difference } from "../../stats/interval";
import { isoOf } from "../../util";
import type { TrialResult } from "./result";
import { decisionSentence, explainResult } from "./result-words";

function armJson({ arms, counted }: TrialResult, arm: Arm) {
  const { units, priced, items, outcomes, launches, strays, costPerMergedItem, unlinkedCost } = arms[arm];
  return {
    items: outcomes.items,
    merged: outcomes.merged,
    escapes: outcomes.escapes,
    suspectedEscapes: outcomes.suspectedEscapes,
    counted: counted[arm].length,
    units: units.length,
    unpricedUnits: units.length - priced.length,
    launches: launches.length,
    ranOtherwise: strays.map(({ key }) => key),
    costPerMergedItem,
    unlinkedCost,
    fixRoundsPerItem: outcomes.fixRoundsPerItem,
    itemIds: items.map(({ item }) => item.id),
  };
}

const differenceJson = (difference: Difference | null) =>
  difference && { value: difference.value, interval: difference.interval, direction: difference.direction };

/** What `trial list --json` prints of each. Scripts rely on these keys: add, and never rename. */
export function resultJson(result: TrialResult) {
  const { trial, project, verdict, toDecide } = result;
  const { id, host, seat, tier, from, to, stopped, untilClear } = trial;
  return {
    id,
    project: project?.id ?? trial.project,
    host,
    seat,
    tier,
    from,
    to,
    status: stopped ? "stopped" : "running",
    stoppedBecause: stopped?.because ?? null,
    startedAt: isoOf(trial.startedAt),
    stoppedAt: isoOf(stopped?.at ?? null),
    endsBy: isoOf(deadlineOf(trial)),
    untilClear,
    arms: { table: armJson(result, "table"), lower: armJson(result, "lower") },
    costChange: differenceJson(result.cost),
    fixRoundsDifference: differenceJson(result.fixRounds),
    escapeRateDifference: differenceJson(result.escapes),
    verdict,
    decision: [decisionSentence(result), ...explainResult(result)].join(" "),
    toDecide,
  };
}
