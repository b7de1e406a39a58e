import { eq } from "drizzle-orm";
import type { Tombstone } from "../../lib/share/tombstone";
import { sources, tombstones } from "../schema";
import type { Store } from "../store";

export const loadTombstones = (store: Store): Tombstone[] =>
  store
    .select()
    .from(tombstones)
    .all()
    .map(({ body }) => body);

export function freshSourceIds(store: Store): Set<number> {
  const rows = store.select({ id: sources.id }).from(sources).where(eq(sources.isFresh, true)).all();
  return new Set(rows.map(({ id }) => id));
}
