import type { Budget } from "./budget";
import type { GateYield } from "./gate-yield";

export const budgetJson = ({ seats, costliest, unmeasured }: Budget) => ({
  seats: seats.map((seat) => ({
    ...seat,
    overCap: seat.overCap?.length ?? null,
    overWindow: seat.overWindow?.length ?? null,
  })),
  costliest: costliest.map(({ launch: { agentId, seat, itemId, cost }, turns, processed, peakContext }) => ({
    agentId,
    seat,
    item: itemId,
    turns,
    processed,
    peakContext,
    cost,
  })),
  unmeasuredLaunches: unmeasured,
});

export const gateYieldJson = (gate: GateYield) => ({
  ...gate,
  passedEscapes: gate.passedEscapes.map(({ item, confidence }) => ({ item: item.id, confidence })),
});
