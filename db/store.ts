import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { getOrCreate } from "../lib/util";
import { unfitPlace } from "./disk";
import { finishUpgrade } from "./erase";
import { MIGRATIONS, migrate } from "./migrate";
import { status } from "./schema";

export type Store = BetterSQLite3Database & { $client: Database.Database };

const LOCK_WAIT = 60_000;

/** Creates the store on first use. */
export function openStore(path: string, migrations = MIGRATIONS): Store {
  // SQLite gives its log the mode of the file, so the file must be private before it is opened.
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, "a", 0o600));
  const sqlite = new Database(path, { timeout: LOCK_WAIT });
  try {
    migrate(sqlite, migrations);
    // A write-ahead log needs memory that all users of the file share, and files that are never copied apart.
    const isUnfit = unfitPlace(path) !== undefined;
    sqlite.pragma(isUnfit ? "journal_mode = delete" : "journal_mode = wal");
    sqlite.pragma(isUnfit ? "synchronous = full" : "synchronous = normal");
    sqlite.pragma("foreign_keys = on");
    finishUpgrade(sqlite);
  } catch (error) {
    sqlite.close();
    throw error;
  }
  return drizzle({ client: sqlite });
}

const damage = (cause: string) => Object.assign(new Error(cause), { code: "SQLITE_CORRUPT" });

export function readStatus(store: Store): typeof status.$inferSelect {
  const row = store.select().from(status).get();
  if (!row) throw damage("its status row is missing");
  return row;
}

/** Statements that are prepared once for each store. Preparing takes many times longer than running. */
export function preparedOnce<Statements>(prepare: (store: Store) => Statements): (store: Store) => Statements {
  const known = new WeakMap<Store, Statements>();
  return (store) => getOrCreate(known, store, () => prepare(store));
}

const sound = new WeakSet<Store>();

/** SQLite notices damage only in the pages that it reads, and writing beside them can make it worse. */
function checkOnce(store: Store): void {
  const verdict = sound.has(store) ? "ok" : store.$client.pragma("quick_check(1)", { simple: true });
  if (verdict !== "ok") throw damage(String(verdict));
  sound.add(store);
}

/** One short transaction that takes the write lock at once, and that readers notice by the revision. */
export function write<Result>(store: Store, change: () => Result): Result {
  checkOnce(store);
  return store.$client
    .transaction(() => {
      const result = change();
      store.$client.exec("update status set revision = revision + 1; delete from printouts");
      return result;
    })
    .immediate();
}
