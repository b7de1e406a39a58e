import { staleSummaries } from "../queries/stale-summaries";
import { status } from "../schema";
import { readStatus, type Store, write } from "../store";

export function settleSummaries(store: Store): void {
  if (!readStatus(store).unsettled) return;
  write(store, () => {
    const update = store.$client.prepare(
      "update summaries set shared_count = :sharedCount, summary = :summary where source_id = :sourceId",
    );
    for (const summary of staleSummaries(store)) update.run(summary);
    store.update(status).set({ unsettled: false }).run();
  });
}
