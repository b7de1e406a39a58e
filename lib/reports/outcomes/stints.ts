import {
  type Escape,
  type Item,
  isSameSetting,
  type Part,
  type Role,
  settingKey,
  totalOf,
  type Verdict,
  workStarts,
} from "../../model";
import { getOrCreate, groupBy, sumMeasured } from "../../util";

/** One seat's part in one item. It belongs to the setting of the seat's first launch, whoever had to finish it. */
export interface Stint {
  item: Item;
  first: Part;
  launches: Part[];
  /** That of its first launch to build or gate: a general seat may only look at first. */
  role: Role;
  fixRounds: number | null;
  blockingFindings: number | null;
  /** The item's escapes that count against this seat: for a gate, only where its last verdict was PASS. */
  escapes: readonly Escape[];
  /** Each is null where any of the launches lacks the measure. */
  tokens: number | null;
  cost: number | null;
  ledgerTokens: number | null;
}

export type Measure = "tokens" | "cost" | "ledgerTokens";

export const isCompleted = (item: Item): boolean => item.status === "merged" || item.status === "done";

export const isFinished = (item: Item): boolean => item.status !== "open";

export const hasEscape = (of: { escapes: readonly Escape[] }, status: Escape["status"]): boolean =>
  of.escapes.some((found) => found.status === status);

function sumIfAllMeasured<Value>(values: readonly Value[], amountOf: (value: Value) => number | null): number | null {
  return values.some((value) => amountOf(value) === null) ? null : sumMeasured(values, amountOf);
}

/** What these launches spent together. */
export const spendOf = (launches: readonly Pick<Part, Measure>[]): Record<Measure, number | null> => ({
  tokens: sumIfAllMeasured(launches, (launch) => launch.tokens && totalOf(launch.tokens)),
  cost: sumIfAllMeasured(launches, (launch) => launch.cost),
  ledgerTokens: sumIfAllMeasured(launches, (launch) => launch.ledgerTokens),
});

function makeStint(item: Item, first: Part, launches: Part[]): Stint {
  const { seat } = first;
  const { role } = launches.find((launch) => launch.role !== "other") ?? first;
  const isOwn = (fix: Verdict) => role !== "gate" || fix.launch?.seat === seat;
  const rounds = item.rounds.filter(({ verdicts }) => role !== "gate" || verdicts.some(isOwn));
  const isMeasured = item.fixRounds !== null && role !== "other";
  // Only gates count their findings.
  const isCounted = item.verdicts.length > 0 && rounds.every(({ kind }) => kind === "gate");
  const fixes = rounds.flatMap(({ verdicts }) => verdicts.filter(isOwn));
  const findings = fixes.length ? sumIfAllMeasured(fixes, (fix) => fix.blocking) : 0;
  const letThrough =
    role !== "gate" || item.verdicts.findLast((given) => given.launch?.seat === seat)?.verdict === "PASS";
  const { tokens, cost, ledgerTokens } = spendOf(launches);
  return {
    item,
    first,
    launches,
    role,
    fixRounds: isMeasured ? rounds.length : null,
    blockingFindings: isMeasured && isCounted ? findings : null,
    escapes: letThrough ? item.escapes : [],
    tokens,
    cost,
    ledgerTokens,
  };
}

/** A log with no times orders its own events, and says nothing of how they lie to those of another record. */
function beganAfter(builder: Part, verdict: Verdict): boolean {
  const [run] = builder.runs;
  if (verdict.at === null) return run?.at === null && run.order > verdict.order;
  const start = builder.isSession ? workStarts(builder)[0] : builder.at;
  return (start ?? 0) > verdict.at;
}

/**
 * A fix blames the part that wrote the lines. Where that ran on another setting than the seat's first, the escape is
 * that setting's, in a stint with no spending or rounds: those stay with the setting that began the item.
 */
function passEscapesOn(stint: Stint): Stint[] {
  const writerOf = ({ writers = [] }: Escape) => {
    const own = writers.filter(({ seat }) => seat === stint.first.seat);
    return own.some((part) => isSameSetting(part, stint.first)) ? undefined : own[0];
  };
  const bySetting = groupBy(stint.escapes, (found) => settingKey(writerOf(found) ?? stint.first));
  const unmeasured = { fixRounds: null, blockingFindings: null, tokens: null, cost: null, ledgerTokens: null };
  const others = [...bySetting.values()].flatMap((escapes) => {
    const first = escapes[0] && writerOf(escapes[0]);
    return first ? { ...stint, ...unmeasured, first, escapes } : [];
  });
  return others.length ? [{ ...stint, escapes: bySetting.get(settingKey(stint.first)) ?? [] }, ...others] : [stint];
}

function stintsOn(item: Item): Stint[] {
  const bySeat = groupBy(item.parts, (launch) => launch.seat);
  const [review] = item.verdicts;
  const hasAuthor = !review || item.parts.some((launch) => launch.role === "builder" && !beganAfter(launch, review));
  const stints: Stint[] = [];
  for (const launches of bySeat.values()) {
    const stint = launches[0] && makeStint(item, launches[0], launches);
    if (stint && (hasAuthor || stint.role !== "builder")) stints.push(...passEscapesOn(stint));
  }
  return stints;
}

const known = new WeakMap<Item, Stint[]>();

export const stintsOf = (item: Item): Stint[] => getOrCreate(known, item, () => stintsOn(item));

/** The launch whose setting the item is credited to. */
export const builderOf = (item: Item): Part | undefined => stintsOf(item).find(({ role }) => role === "builder")?.first;
