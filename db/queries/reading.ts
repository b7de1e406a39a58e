import { eq, sql } from "drizzle-orm";
import type { Response } from "../../lib/model";
import { restoreResponses } from "../../lib/model";
import { readings } from "../schema";
import { preparedOnce, type Store } from "../store";

export type StoredReading = typeof readings.$inferSelect;

const query = preparedOnce((store) =>
  store
    .select()
    .from(readings)
    .where(eq(readings.sourceId, sql.placeholder("sourceId")))
    .prepare(),
);

export const loadReading = (store: Store, sourceId: number): StoredReading | undefined =>
  query(store).get({ sourceId });

export const loadResponses = (store: Store, sourceId: number): Response[] =>
  restoreResponses(loadReading(store, sourceId));
