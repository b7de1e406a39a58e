import { keysIn, summarise } from "../../lib/model";
import type { Store } from "../store";
import { loadCuts, loadResponses } from "./sources";

export interface Summary {
  sourceId: number;
  sharedCount: number;
  summary: string;
}

/** Sorting is several times faster than a set of a million numbers, and needs no index in the store. */
function findRepeated(keys: Float64Array): Set<number> {
  const sorted = new BigUint64Array(keys.slice().buffer).sort();
  const values = new Float64Array(sorted.buffer);
  const repeated = new Set<number>();
  for (let index = 1; index < values.length; index++) {
    if (values[index] === values[index - 1]) repeated.add(values[index] as number);
  }
  return repeated;
}

/** New summaries for the sources that now share more, or fewer, responses with others than their summary says. */
export function staleSummaries(store: Store): Summary[] {
  const sqlite = store.$client;
  // One blob and one list, because making thousands of small buffers costs more than the rest of this.
  const [list, bytes] = sqlite
    .prepare(
      `select json_group_array(json_array(source_id, shared_count, length(keys) / 8)), cast(group_concat(keys, '') as blob)
       from summaries join readings using (source_id)`,
    )
    .raw()
    .get() as [string, Buffer | null];
  const keys = keysIn(bytes);
  const repeated = findRepeated(keys);
  const stale: Summary[] = [];
  let start = 0;
  for (const [sourceId, storedCount, length] of JSON.parse(list) as [number, number, number][]) {
    const sharedCount = repeated.size && keys.subarray(start, start + length).filter((key) => repeated.has(key)).length;
    start += length;
    if (sharedCount === storedCount) continue;
    const responses = loadResponses(store, sourceId);
    stale.push({
      sourceId,
      sharedCount,
      summary: JSON.stringify(summarise(responses, loadCuts(store, sourceId), repeated)),
    });
  }
  return stale;
}
