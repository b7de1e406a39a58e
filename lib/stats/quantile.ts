/** The value below which `share` of the values lie, interpolated as spreadsheets do. Null with no values. */
export function quantile(values: ArrayLike<number>, share: number): number | null {
  const sorted = Float64Array.from(values).sort();
  const place = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  if (below === undefined || above === undefined) return null;
  return below + (above - below) * (place % 1);
}

export const median = (values: ArrayLike<number>): number | null => quantile(values, 0.5);
