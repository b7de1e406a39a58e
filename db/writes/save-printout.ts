import { printouts } from "../schema";
import { readStatus, type Store } from "../store";

/** `revision` is from before the text was made. If the store has changed since, the text may be stale already. */
export function savePrintout(store: Store, printout: typeof printouts.$inferInsert, revision: number): void {
  const save = () =>
    readStatus(store).revision === revision && store.insert(printouts).values(printout).onConflictDoNothing().run();
  store.$client.transaction(save).immediate();
}
