/** A rate can change where one response's context passes any of these sizes. */
export const BAND_EDGES = [100_000, 128_000, 199_999, 200_000, 272_000];

export function bandOf(context: number): number {
  let band = 0;
  while (context > (BAND_EDGES[band] ?? Number.POSITIVE_INFINITY)) band++;
  return band;
}
