import type { Tokens } from "./tokens";

/** A rate can change where one response's context passes any of these sizes. */
export const BAND_EDGES = [100_000, 128_000, 199_999, 200_000, 272_000];

export function bandOf(context: number): number {
  let band = 0;
  while (context > (BAND_EDGES[band] ?? Number.POSITIVE_INFINITY)) band++;
  return band;
}

/** The shipped list, the user's config, or the costs that the client itself recorded. */
export type PriceSource = "list" | "config" | "client";

/** A model's dollars per million tokens of each class, for each band, from a date on. NaN: that rate is not known. */
export interface Rates {
  from: number;
  bands: Tokens[];
  source: PriceSource;
}

/** By normalised model id, oldest rates first. A model that is not here is unpriced. */
export type PriceList = Map<string, Rates[]>;
