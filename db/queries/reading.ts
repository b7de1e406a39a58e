import { eq } from "drizzle-orm";
import type { Response } from "../../lib/usage/response";
import { restoreResponses } from "../../lib/usage/stored";
import { readings } from "../schema";
import type { Store } from "../store";

export type StoredReading = typeof readings.$inferSelect;

export const readingOf = (store: Store, sourceId: number): StoredReading | undefined =>
  store.select().from(readings).where(eq(readings.sourceId, sourceId)).get();

export const responsesOf = (store: Store, sourceId: number): Response[] => restoreResponses(readingOf(store, sourceId));
