// People give small tasks to cheap models, so two settings are compared on items of like size.
import type { Item } from "../../model";
import { groupBy, sumBy } from "../../util";
import { isCompleted, isFinished, type Stint } from "./stints";

export const BANDS = ["small", "medium", "large", "unsized"] as const;

export type Band = (typeof BANDS)[number];

const MOST_LINES = { small: 50, medium: 300 };

export const BAND_WORDS: Record<Band, string> = {
  small: `up to ${MOST_LINES.small} code lines`,
  medium: `${MOST_LINES.small + 1} to ${MOST_LINES.medium} code lines`,
  large: `over ${MOST_LINES.medium} code lines`,
  unsized: "unknown size",
};

/** Reads after "items of". */
export const bandsInWords = (bands: readonly Band[]): string => bands.map((band) => BAND_WORDS[band]).join(" or ");

export function bandOf({ merge }: Item): Band {
  const lines = merge?.linesAdded ?? null;
  if (lines === null) return "unsized";
  return lines <= MOST_LINES.small ? "small" : lines <= MOST_LINES.medium ? "medium" : "large";
}

/** The completed ones, since abandoned work has no size. */
export const byBand = (stints: readonly Stint[]): Map<Band, Stint[]> =>
  groupBy(
    stints.filter(({ item }) => isCompleted(item)),
    ({ item }) => bandOf(item),
  );

/** The sizes on which some settings are compared. */
export interface Mix {
  /** The bands in which all have an item, each with its share among them. The shares add up to 1. */
  shares: Map<Band, number>;
  /** The share of the reference's items that lie in those bands. */
  covered: number;
  /** The reference's other bands. */
  lacking: Band[];
}

/** The mix of `reference`, as far as each side can match it. Null where one of them has no item of known size. */
export function findMix(reference: readonly Stint[], ...sides: (readonly Stint[])[]): Mix | null {
  const [own, others] = [byBand(reference), sides.map(byBand)];
  if ([own, ...others].some((bands) => bands.size === Number(bands.has("unsized")))) return null;
  const held = BANDS.filter((band) => own.has(band));
  const common = held.filter((band) => others.every((bands) => bands.has(band)));
  const count = (bands: Band[]) => sumBy(bands, (band) => own.get(band)?.length ?? 0);
  return {
    shares: new Map(common.map((band) => [band, count([band]) / count(common)])),
    covered: count(common) / count(held),
    lacking: held.filter((band) => !common.includes(band)),
  };
}

export interface Weighed {
  amount: number;
  completed: boolean;
  /** Those of the completed items average 1. */
  weight: number;
}

export type AmountOf = (stint: Stint) => number | null;

/**
 * The finished items that have the amount, weighed as if their sizes had this mix. Abandoned work keeps its share of
 * the whole. With no mix, all weigh the same.
 */
export function weigh(stints: readonly Stint[], mix: Mix | null, amountOf: AmountOf): Weighed[] {
  const measured = stints.filter((stint) => isFinished(stint.item) && amountOf(stint) !== null);
  const weighed = (stint: Stint, weight: number): Weighed => ({
    amount: amountOf(stint) ?? 0,
    completed: isCompleted(stint.item),
    weight,
  });
  if (!mix) return measured.map((stint) => weighed(stint, 1));
  const bands = [...byBand(measured)].filter(([band]) => mix.shares.has(band));
  const count = sumBy(bands, ([, same]) => same.length);
  const shared = sumBy(bands, ([band]) => mix.shares.get(band) ?? 0);
  const completed = bands.flatMap(([band, same]) =>
    same.map((stint) => weighed(stint, ((mix.shares.get(band) ?? 0) * count) / (shared * same.length))),
  );
  const spent = sumBy(measured, (stint) => (isCompleted(stint.item) ? (amountOf(stint) ?? 0) : 0));
  const scale = spent ? sumBy(completed, ({ amount, weight }) => amount * weight) / spent : 1;
  return [...completed, ...measured.filter(({ item }) => !isCompleted(item)).map((stint) => weighed(stint, scale))];
}

/** Per completed item. Null where there is none. */
export function weighedMean(items: readonly Weighed[]): number | null {
  const completed = sumBy(items, (one) => Number(one.completed));
  return completed ? sumBy(items, ({ amount, weight }) => amount * weight) / completed : null;
}
