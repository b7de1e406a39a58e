import { eq } from "drizzle-orm";
import { staleSummaries } from "../queries/stale-summaries";
import { status, summaries } from "../schema";
import { type Store, statusOf, write } from "../store";

export function settleSummaries(store: Store): void {
  if (!statusOf(store).unsettled) return;
  write(store, () => {
    for (const summary of staleSummaries(store)) {
      store.update(summaries).set(summary).where(eq(summaries.sourceId, summary.sourceId)).run();
    }
    store.update(status).set({ unsettled: false }).run();
  });
}
