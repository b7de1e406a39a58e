import type { Decision } from "../../lib/model";
import { withoutSecrets } from "../../lib/text/secrets";
import { decisionId, decisions } from "../schema";
import { type Store, write } from "../store";

export function addDecisions(store: Store, list: Decision[]): void {
  // Unlike a fact, a decision cannot be read again after a power cut.
  if (!store.$client.inTransaction) store.$client.pragma("synchronous = full");
  write(store, () => {
    for (const body of withoutSecrets(list))
      store
        .insert(decisions)
        .values({ id: decisionId(body), body })
        .onConflictDoNothing()
        .run();
  });
}
