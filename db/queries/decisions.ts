import type { Decision } from "../../lib/model";
import { decisions } from "../schema";
import type { Store } from "../store";

export const storedDecisions = (store: Store): (typeof decisions.$inferSelect)[] =>
  store.select().from(decisions).orderBy(decisions.id).all();

/** Oldest first. */
export const loadDecisions = (store: Store): Decision[] =>
  storedDecisions(store)
    .map(({ body }) => body)
    .sort((a, b) => a.at - b.at);
