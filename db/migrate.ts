// Drizzle's own migrator takes no lock, opens a newer store silently, and empties cascading tables as it rebuilds one.
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { UserError } from "../lib/util";
import { maskStored } from "./erase";
import journal from "./migrations/meta/_journal.json";
import { PACKAGE_ROOT } from "./package-root";

/** "SEAT" */
const APPLICATION_ID = 0x53454154;

/** The bytes of the header that ask for a write-ahead log, which a database in memory cannot have. */
const WAL_MARK = [18, 20];

export type Migration = () => string;

export const MIGRATIONS: Migration[] = journal.entries.map(
  ({ tag }) =>
    () =>
      readFileSync(join(PACKAGE_ROOT, "db/migrations", `${tag}.sql`), "utf8"),
);

export const backupPath = (store: string, version: number): string => `${store}.format-${version}.backup`;

function readFormat(sqlite: Database, newest: number): number {
  const [application, version, tables] = sqlite
    .prepare("select *, (select count(*) from sqlite_schema) from pragma_application_id, pragma_user_version")
    .raw()
    .get() as [number, number, number];
  if (application !== APPLICATION_ID && tables > 0) {
    throw new UserError(`${sqlite.name} is another program's database, so it was left as it is.`, 1);
  }
  if (version > newest) {
    throw new UserError(`${sqlite.name} was written by a newer Seatwise and was left as it is: upgrade to open it.`, 1);
  }
  return version;
}

/** With nothing in it of what was deleted or masked. */
function copyOf(sqlite: Database): Buffer {
  const [from, to] = WAL_MARK;
  const copy = new Sqlite(sqlite.serialize().fill(1, from, to));
  const bytes = copy.exec("vacuum").serialize();
  copy.close();
  return bytes;
}

export function migrate(sqlite: Database, migrations: Migration[]): void {
  const newest = migrations.length;
  if (readFormat(sqlite, newest) === newest) return;
  sqlite.pragma("foreign_keys = off");
  // Most rows are a few kilobytes, and would waste a third of a smaller page.
  sqlite.pragma("page_size = 16384");
  sqlite
    .transaction(() => {
      // Another process may have migrated while this one waited for the lock.
      const version = readFormat(sqlite, newest);
      if (version === newest) return;
      if (version === 1) maskStored(sqlite);
      if (version > 0) writeFileSync(backupPath(sqlite.name, version), copyOf(sqlite), { mode: 0o600, flush: true });
      for (const migration of migrations.slice(version)) sqlite.exec(migration());
      if (version === 0) sqlite.prepare("insert into status (machine) values (?)").run(randomBytes(6).toString("hex"));
      sqlite.pragma(`application_id = ${APPLICATION_ID}`);
      sqlite.pragma(`user_version = ${newest}`);
    })
    .immediate();
}
