import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { backupPath, MIGRATIONS } from "../../db/migrate";
import { openStore } from "../../db/store";
import { briefly, folderOf } from "../support/claude";
import { seatwise, teamFrom, tempFolder } from "../support/seatwise";

const records = (id) => folderOf(briefly(id, "builder", 0, "Item: cart", "Done"));

async function filledStore() {
  const db = join(tempFolder(), "store.db");
  await teamFrom({ claude: records("a1") }, { db });
  return db;
}

function withSql(db, sql) {
  new Database(db).exec(sql).close();
  return db;
}

function withBytes(db, change) {
  writeFileSync(db, change(readFileSync(db)));
  return db;
}

const pageOf = (db, table) => {
  const sqlite = new Database(db);
  const start =
    (sqlite.prepare("select rootpage from sqlite_schema where name = ?").pluck().get(table) - 1) *
    sqlite.pragma("page_size", { simple: true });
  sqlite.close();
  return start;
};

test.each([
  ["no database", (db) => withBytes(db, () => "not a database, but someone's notes\n".repeat(50)), "is damaged"],
  ["cut short", (db) => withBytes(db, (bytes) => bytes.subarray(0, bytes.length / 2)), "is damaged"],
  [
    "damaged inside",
    (db) => withBytes(db, (bytes) => bytes.fill(0xff, pageOf(db, "decisions"), pageOf(db, "decisions") + 200)),
    "is damaged",
  ],
  ["from a newer version", (db) => withSql(db, "pragma user_version = 999"), "written by a newer Seatwise"],
  [
    "another program's",
    () => withSql(join(tempFolder(), "other.db"), "create table notes (text)"),
    "another program's",
  ],
])("a store that is %s is refused untouched", async (_, spoil, message) => {
  const db = spoil(await filledStore());
  const before = readFileSync(db);
  expect(seatwise(["report", "--db", db, "--claude", records("a2")])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(db).equals(before)).toBe(true);
});

const REBUILD = "create table next as select * from sources; drop table sources; alter table next rename to sources";
const count = (db, table) => new Database(db).prepare(`select count(*) from ${table}`).pluck().get();

test("a migration copies the store first, and rebuilding a table empties no other", async () => {
  const db = await filledStore();
  const facts = count(db, "facts");
  openStore(db, [...MIGRATIONS, () => REBUILD]).$client.close();
  const backup = backupPath(db, MIGRATIONS.length);
  expect([count(db, "facts"), statSync(backup).mode & 0o777]).toEqual([facts, 0o600]);
  expect((await teamFrom({}, { db: backup })).items).toHaveLength(1);
});

test("a migration that fails changes nothing", async () => {
  const db = await filledStore();
  expect(() => openStore(db, [...MIGRATIONS, () => "delete from facts; select no_such_function()"])).toThrow(
    "no_such_function",
  );
  expect((await teamFrom({}, { db })).items).toHaveLength(1);
});

test("an open store's log is as private as the store", async () => {
  const db = await filledStore();
  const store = openStore(db);
  store.$client.exec("update status set revision = 9");
  const modes = readdirSync(dirname(db)).map((name) => statSync(join(dirname(db), name)).mode & 0o777);
  expect(modes).toEqual([0o600, 0o600, 0o600]);
});

test("a store in a synced folder is named, and stays one file", () => {
  const db = join(tempFolder(), "Dropbox/store.db");
  expect(seatwise(["items", "--json", "--db", db, "--claude", records("a1")])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("in a synced folder"),
  });
  expect(openStore(db).$client.pragma("journal_mode", { simple: true })).toBe("delete");
});
