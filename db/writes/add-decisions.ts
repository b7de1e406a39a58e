import type { Decision } from "../../lib/model";
import { shortHashOf } from "../../lib/util";
import { decisions } from "../schema";
import { type Store, write } from "../store";

export const decisionId = (decision: Decision): string =>
  shortHashOf(JSON.stringify(decision, Object.keys(decision).sort()));

export function addDecisions(store: Store, list: Decision[]): void {
  // Unlike a fact, a decision cannot be read again after a power cut.
  if (!store.$client.inTransaction) store.$client.pragma("synchronous = full");
  write(store, () => {
    for (const body of list)
      store
        .insert(decisions)
        .values({ id: decisionId(body), body })
        .onConflictDoNothing()
        .run();
  });
}
