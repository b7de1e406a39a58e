// What one setting saves against another: on like sizes, and net of the reviews that it causes.
import type { Item } from "../../model";
import { groupBy, sumBy } from "../../util";
import { type Band, findMix, weigh, weighedMean } from "./sizes";
import { spendWithin } from "./spending";
import { isFinished, type Measure, type Stint, spendOf } from "./stints";

/** What its gates spent once it had been sent back. A gate's first look is owed anyway, whenever it comes. */
function spentOnRereviews({ parts, rounds }: Item, measure: Measure): number | null {
  const gates = groupBy(
    parts.filter(({ role }) => role === "gate"),
    ({ seat }) => seat,
  );
  const again = [...gates.values()].flatMap((own) => {
    const firstLook = own[0]?.runs[0]?.end ?? own[0]?.end ?? 0;
    const since = { from: Math.max(firstLook, rounds[0]?.at ?? 0) + 1, to: Number.POSITIVE_INFINITY };
    return own.flatMap((part) => spendWithin(part, since) ?? []);
  });
  return again.length ? spendOf(again)[measure] : 0;
}

/**
 * What the gates spend on one of a builder's fix rounds. All its settings get this one price, so that a gate's own
 * setting favours none of them. Null where every item that was sent back has a review with no measure.
 */
export function priceOfRound(stints: readonly Stint[], measure: Measure): number | null {
  const sentBack = stints.filter(({ role, fixRounds, item }) => role === "builder" && fixRounds && isFinished(item));
  if (!sentBack.length) return 0;
  const priced = sentBack.flatMap(({ item, fixRounds }) => {
    const amount = spentOnRereviews(item, measure);
    return amount === null ? [] : { amount, rounds: fixRounds ?? 0 };
  });
  return priced.length ? sumBy(priced, ({ amount }) => amount) / sumBy(priced, ({ rounds }) => rounds) : null;
}

/** Dollars at list price, for each completed item of the mix. */
export interface Saving {
  /** Net of `reviews`. The sizes in `lacking` add nothing to it. */
  perItem: number;
  /** The reviews that its extra fix rounds caused. Null where they have no price. */
  reviews: number | null;
  /** False where a side has no item of known size, so that all sizes are pooled. */
  isBySize: boolean;
  /** The sizes of the mix in which a side has no priced item. */
  lacking: Band[];
}

/** To a millionth of a dollar, so that equal costs summed in another order are no saving. */
const rounded = (dollars: number) => Math.round(dollars * 1e6) / 1e6;

/** Null where either has no priced, completed item, or they have no size in common. */
export function savingAgainst(reference: readonly Stint[], other: readonly Stint[], mixOf = reference): Saving | null {
  const priced = (stints: readonly Stint[]) => stints.filter(({ cost }) => cost !== null);
  const mix = findMix(priced(mixOf), priced(reference), priced(other));
  const excess = (amountOf: (stint: Stint) => number | null) => {
    const [was, is] = [reference, other].map((stints) => weighedMean(weigh(stints, mix, amountOf)));
    return was == null || is == null ? null : (is - was) * (mix?.covered ?? 1);
  };
  const extraCost = excess(({ cost }) => cost);
  if (extraCost === null) return null;
  const extraRounds = excess(({ role, fixRounds }) => (role === "builder" ? fixRounds : null)) ?? 0;
  const price = extraRounds > 0 ? priceOfRound([...reference, ...other], "cost") : 0;
  const reviews = price && rounded(price * extraRounds);
  return {
    perItem: rounded(0 - extraCost - (reviews ?? 0)),
    reviews,
    isBySize: mix !== null,
    lacking: mix?.lacking ?? [],
  };
}
