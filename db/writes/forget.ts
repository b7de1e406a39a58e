import { rmSync } from "node:fs";
import { and, eq, sql } from "drizzle-orm";
import { isPersonal } from "../../lib/derive/projects/ids";
import { isProjectFolder, type Source, storeResponses, type Team } from "../../lib/model";
import type { Forgotten, Removal } from "../../lib/share/forgotten";
import { folderIdOf } from "../../lib/share/holdings";
import { forgottenPath, isImported } from "../../lib/share/labels";
import type { Tombstone } from "../../lib/share/tombstone";
import { eraseDeleted } from "../erase";
import { backupPath } from "../migrate";
import { loadCuts, loadResponses } from "../queries/sources";
import { storedDecisions } from "../queries/team";
import { decisions, folders, readings, roots, sources, status, summaries, tombstones } from "../schema";
import { readStatus, type Store, write } from "../store";

// Deleting what was forgotten. These run inside one `write`, and `scrub` follows it.

function removeResponses(store: Store, { source, takes }: Removal): void {
  const { responses, keys, summary } = storeResponses(
    loadResponses(store, source.id).filter((response) => !takes(response)),
    loadCuts(store, source.id),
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

function removeFacts(store: Store, { source, keys, trimmed }: Removal): void {
  const remove = store.$client.prepare("delete from facts where source_id = ? and key = ?");
  const update = store.$client.prepare("update facts set body = ? where source_id = ? and key = ?");
  for (const key of keys) remove.run(source.id, key);
  for (const [key, fact] of trimmed) update.run(JSON.stringify(fact), source.id, key);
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

function removeUnusedFolders(store: Store): void {
  const inUse = "select body ->> 'cwd' from facts where body ->> 'cwd' is not null";
  store
    .delete(folders)
    .where(sql`${folders.path} not in (${sql.raw(inUse)})`)
    .run();
}

/** Removes what the tombstones cover, from the sources that `mayChange` allows. */
export function applyForgotten(
  store: Store,
  team: Team,
  forgotten: Pick<Forgotten, "projects" | "removals">,
  mayChange: (source: Source) => boolean,
): void {
  const ids = new Set([...forgotten.projects].flatMap(({ aliases }) => aliases));
  const isGone = (folder: string | null) => folder !== null && ids.has(folderIdOf(folder));
  const removals = forgotten.removals.filter(({ source }) => mayChange(source));
  const goneRoots = team.roots.filter((root) => isProjectFolder(root) && isGone(root.path));
  if (removals.length || goneRoots.length) {
    write(store, () => {
      for (const removal of removals) removeRecords(store, removal);
      for (const source of team.sources.filter(mayChange)) {
        // A transcript that gave no fact has no project, but its path names one.
        const isBlank = !source.projectFolder && !source.facts.length && !source.problems.length;
        if (isBlank || (isGone(source.projectFolder) && !source.facts.some(isPersonal))) removeSource(store, source);
      }
      for (const { kind, path } of goneRoots) {
        store
          .delete(roots)
          .where(and(eq(roots.kind, kind), eq(roots.path, path)))
          .run();
        store.update(roots).set({ pairedWith: null }).where(eq(roots.pairedWith, path)).run();
      }
      removeUnusedFolders(store);
      store.update(status).set({ unscrubbed: true }).run();
    });
  }
  store.update(sources).set({ isFresh: false }).where(eq(sources.isFresh, true)).run();
}

export function addTombstone(store: Store, team: Team, body: Tombstone, forgotten: Forgotten): void {
  write(store, () => {
    store.insert(tombstones).values({ body }).run();
    for (const decision of storedDecisions(store)) {
      if (forgotten.takesDecision(decision.body)) store.delete(decisions).where(eq(decisions.id, decision.id)).run();
    }
    applyForgotten(store, team, forgotten, () => true);
    store.update(status).set({ unscrubbed: true }).run();
  });
}

/**
 * Takes deleted records out of the free pages, the write-ahead log and the copies that migrations made. Returns false
 * where a reader kept the log from being emptied. The store stays marked until it succeeds, also after a crash.
 */
export function scrub(store: Store): boolean {
  if (!readStatus(store).unscrubbed) return true;
  const sqlite = store.$client;
  const newest = sqlite.pragma("user_version", { simple: true }) as number;
  for (let version = 0; version <= newest; version++) rmSync(backupPath(sqlite.name, version), { force: true });
  const isErased = eraseDeleted(sqlite);
  if (isErased) store.update(status).set({ unscrubbed: false }).run();
  return isErased;
}
