import { rmSync } from "node:fs";
import { backupPath } from "../migrate";
import { status } from "../schema";
import { readStatus, type Store } from "../store";

/**
 * Takes deleted records out of the free pages, the write-ahead log and the copies that migrations made. Returns false
 * where a reader kept the log from being emptied. The store stays marked until it succeeds, also after a crash.
 */
export function scrub(store: Store): boolean {
  if (!readStatus(store).unscrubbed) return true;
  const sqlite = store.$client;
  const newest = sqlite.pragma("user_version", { simple: true }) as number;
  for (let version = 0; version <= newest; version++) rmSync(backupPath(sqlite.name, version), { force: true });
  sqlite.exec("vacuum");
  const isBusy = sqlite.pragma("wal_checkpoint(truncate)", { simple: true });
  if (!isBusy) store.update(status).set({ unscrubbed: false }).run();
  return !isBusy;
}
