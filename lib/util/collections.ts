/** Of a `Map` or a `WeakMap`. */
export function getOrCreate<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: NoInfer<Key>,
  create: () => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return groups;
}

export function sumBy<Value>(values: Iterable<Value>, amountOf: (value: Value) => number): number {
  let sum = 0;
  for (const value of values) sum += amountOf(value);
  return sum;
}

/** The sum of what was measured, and null where nothing was. */
export function sumMeasured<Value>(values: Iterable<Value>, amountOf: (value: Value) => number | null): number | null {
  let sum: number | null = null;
  for (const value of values) {
    const amount = amountOf(value);
    if (amount !== null) sum = (sum ?? 0) + amount;
  }
  return sum;
}

/** The first on a tie. */
export function maxBy<Value>(values: Iterable<Value>, scoreOf: (value: Value) => number): Value | undefined {
  let best: Value | undefined;
  let bestScore = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    const score = scoreOf(value);
    if (best === undefined || score > bestScore) {
      best = value;
      bestScore = score;
    }
  }
  return best;
}

export function findFirst<Value, Found>(
  values: Iterable<Value>,
  pick: (value: Value) => Found | null | undefined,
): Found | undefined {
  for (const value of values) {
    const found = pick(value);
    if (found !== undefined && found !== null) return found;
  }
  return undefined;
}

export const unique = <Value>(values: Iterable<Value>): Value[] => [...new Set(values)];

/** The value, where all are the same one. */
export function onlyValue<Value>(values: readonly Value[] | undefined): Value | undefined {
  return values?.every((value) => value === values[0]) ? values[0] : undefined;
}

export const isPresent = <Value>(value: Value | null | undefined): value is Value =>
  value !== null && value !== undefined;

/** By code unit: the same on every machine, unlike `localeCompare`. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** How many of the sorted numbers are at most this one. */
export function countUpTo(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
