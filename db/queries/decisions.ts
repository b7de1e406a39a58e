import { decisions } from "../schema";
import type { Store } from "../store";

export const storedDecisions = (store: Store): (typeof decisions.$inferSelect)[] =>
  store.select().from(decisions).orderBy(decisions.id).all();
