import { eq } from "drizzle-orm";
import { readings } from "../schema";
import type { Store } from "../store";

export type StoredReading = typeof readings.$inferSelect;

export const readingOf = (store: Store, sourceId: number): StoredReading | undefined =>
  store.select().from(readings).where(eq(readings.sourceId, sourceId)).get();
