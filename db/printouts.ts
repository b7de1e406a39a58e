// The text that a command last printed, kept until the store changes.
import { eq } from "drizzle-orm";
import { printouts } from "./schema";
import { readStatus, type Store } from "./store";

export const printoutOf = (store: Store, key: string): string | undefined =>
  store.select().from(printouts).where(eq(printouts.key, key)).get()?.text;

/** `revision` is from before the text was made. If the store has changed since, the text may be stale already. */
export function savePrintout(store: Store, printout: typeof printouts.$inferInsert, revision: number): void {
  const save = () =>
    readStatus(store).revision === revision && store.insert(printouts).values(printout).onConflictDoNothing().run();
  store.$client.transaction(save).immediate();
}
