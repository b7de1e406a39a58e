// Deleting what was forgotten. These run inside one `write`, and `scrub` follows it.
import { eq } from "drizzle-orm";
import { isProjectFolder, storeResponses } from "../../lib/model";
import { forgottenPath, isImported } from "../../lib/share/copies";
import type { Removal } from "../../lib/share/forgotten";
import { loadResponses } from "../queries/reading";
import { readings, sources, status, summaries } from "../schema";
import type { Store } from "../store";

function removeResponses(store: Store, { source, takes }: Removal): void {
  const { responses, keys, summary } = storeResponses(
    loadResponses(store, source.id).filter((response) => !takes(response)),
  );
  // A transcript's reader keeps sightings in its state, so it has to start again if the file grows.
  const reading = { responses, keys: Buffer.from(keys), progress: null };
  store.update(readings).set(reading).where(eq(readings.sourceId, source.id)).run();
  store.update(summaries).set({ summary, sharedCount: 0 }).where(eq(summaries.sourceId, source.id)).run();
}

/** Of a transcript or log, only a hash of the path and the signature stay, by which ingest knows to leave it unread. */
export function removeSource(store: Store, source: Removal["source"]): void {
  const row = store.delete(sources).where(eq(sources.id, source.id)).returning().get();
  if (!row || isProjectFolder(source) || isImported(source)) return;
  const { machine, kind, reader, signature, readAt } = row;
  store
    .insert(sources)
    .values({ machine, kind, reader, path: forgottenPath(source.path), signature, readAt })
    .onConflictDoUpdate({ target: [sources.path, sources.reader, sources.machine], set: { signature } })
    .run();
}

function removeFacts(store: Store, { source, keys }: Removal): void {
  const remove = store.$client.prepare("delete from facts where source_id = ? and key = ?");
  for (const key of keys) remove.run(source.id, key);
}

export function removeRecords(store: Store, removal: Removal): void {
  const { source, keys } = removal;
  store.update(status).set({ unsettled: true }).run();
  if (!source.projectFolder && keys.size === source.facts.length) removeSource(store, source);
  else {
    removeFacts(store, removal);
    if (!isProjectFolder(source) && source.kind !== "hooks") removeResponses(store, removal);
  }
}
