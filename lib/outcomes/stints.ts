import { addTo, sumMeasured } from "../collections";
import type { Escape, Item, Launch } from "../team";
import { totalOf } from "../usage/tokens";

/** One seat's part in one item. It belongs to the setting of the seat's first launch, whoever had to finish it. */
export interface Stint {
  item: Item;
  first: Launch;
  launches: Launch[];
  fixRounds: number | null;
  blockingFindings: number | null;
  /** The item's escapes that count against this seat: for a gate, only where its last verdict was PASS. */
  escapes: Escape[];
  /** Each is null where any of the launches lacks the measure. */
  tokens: number | null;
  cost: number | null;
  ledgerTokens: number | null;
}

export type Measure = "tokens" | "cost" | "ledgerTokens";

export const isCompleted = (item: Item): boolean => item.status === "merged" || item.status === "done";

export const isFinished = (item: Item): boolean => item.status !== "open";

export const hasEscape = (of: { escapes: Escape[] }, status: Escape["status"]): boolean =>
  of.escapes.some((found) => found.status === status);

function sumIfAllMeasured<Value>(values: Value[], amountOf: (value: Value) => number | null): number | null {
  return values.some((value) => amountOf(value) === null) ? null : sumMeasured(values, amountOf);
}

/** What these launches spent together. */
export const spendOf = (launches: Launch[]): Record<Measure, number | null> => ({
  tokens: sumIfAllMeasured(launches, (launch) => launch.tokens && totalOf(launch.tokens)),
  cost: sumIfAllMeasured(launches, (launch) => launch.cost),
  ledgerTokens: sumIfAllMeasured(launches, (launch) => launch.ledgerTokens),
});

function stintOf(item: Item, first: Launch, launches: Launch[]): Stint {
  const { role, seat } = first;
  const rounds = item.rounds
    .map(({ verdicts }) => (role === "gate" ? verdicts.filter((fix) => fix.launch?.seat === seat) : verdicts))
    .filter((fixes) => fixes.length > 0);
  const isMeasured = item.fixRounds !== null && role !== "other";
  const findings = rounds.length ? sumIfAllMeasured(rounds.flat(), (fix) => fix.blocking) : 0;
  const letThrough =
    role !== "gate" || item.verdicts.findLast((given) => given.launch?.seat === seat)?.verdict === "PASS";
  const { tokens, cost, ledgerTokens } = spendOf(launches);
  return {
    item,
    first,
    launches,
    fixRounds: isMeasured ? rounds.length : null,
    blockingFindings: isMeasured ? findings : null,
    escapes: letThrough ? item.escapes : [],
    tokens,
    cost,
    ledgerTokens,
  };
}

const known = new WeakMap<Item, Stint[]>();

export function stintsOf(item: Item): Stint[] {
  let stints = known.get(item);
  if (stints) return stints;
  const bySeat = new Map<string, Launch[]>();
  for (const launch of item.launches) addTo(bySeat, launch.seat, launch);
  const firstBuilder = item.launches.find((launch) => launch.role === "builder");
  const hasAuthor = !(firstBuilder && item.verdicts[0] && item.verdicts[0].order < firstBuilder.order);
  stints = [];
  for (const launches of bySeat.values()) {
    const first = launches[0];
    if (first && (hasAuthor || first.role !== "builder")) stints.push(stintOf(item, first, launches));
  }
  known.set(item, stints);
  return stints;
}
