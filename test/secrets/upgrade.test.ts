import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { backupPath } from "../../db/migrate";
import { openStore } from "../../db/store";
import { evidenceId } from "../../lib/derive/escapes/sign";
import { itemFigures, Machine, NOW, smallTeam } from "../share/support";
import { figuresOf } from "../support/figures";
import { tempFolder } from "../support/seatwise";
import { SECRETS, secretsIn, secretsUnder } from "./planted";

const FORMAT_1 = join(import.meta.dirname, "../fixtures/store-1-share-1");

function storeOfFormat1() {
  const path = join(tempFolder(), "store.db");
  copyFileSync(join(FORMAT_1, "store.db"), path);
  return path;
}

/** A revert of SHOP-1 and its dismissal, as format 1 held them. */
function dismissedRevert() {
  const { merge } = new Machine(openStore(storeOfFormat1())).team.items.find(({ id }) => id === "SHOP-1");
  const [subject, reason] = [`Take back ${SECRETS[2].text}`, `Only ${SECRETS[3].text} leaked`];
  const reverts = { shas: [merge.commit.sha] };
  const commit = { kind: "commit", sha: "f".repeat(40), subject, at: NOW, position: 999, reverts };
  const about = { project: "acme/shop", item: "SHOP-1", escape: evidenceId(`commit ${NOW} ${subject}`) };
  return { commit, ruling: { kind: "ruling", action: "dismiss", escapeKind: "revert", at: NOW, reason, ...about } };
}

const escapesOf = ({ team }) => team.items.flatMap((item) => itemFigures(item).escapes).sort();

test("the upgrade masks the store, its free pages and its backup, and keeps every figure and ruling", () => {
  const [path, { commit, ruling }] = [storeOfFormat1(), dismissedRevert()];
  const old = new Database(path);
  old.pragma("journal_mode = wal");
  const label = old.prepare(`update facts set body = json_set(body, '$.description', ?)
    where rowid = (select rowid from facts where body ->> 'via' = 'call' limit 1 offset ?)`);
  for (const [n, { text }] of SECRETS.entries()) label.run(text, n);
  old
    .prepare("insert into facts select id, 'revert', 0, ? from sources where kind = 'repo'")
    .run(JSON.stringify(commit));
  old.prepare("insert into decisions values ('dismissal', ?)").run(JSON.stringify(ruling));
  const all = JSON.stringify(SECRETS.map(({ text }) => text));
  old.prepare("update readings set progress = ? where responses is not null").run(all);
  old.prepare("insert into printouts values ('kept', ?), ('deleted', ?)").run(all, all.repeat(100));
  old.exec("delete from printouts where key = 'deleted'").close();
  expect(secretsUnder(join(path, ".."))).toHaveLength(SECRETS.length);

  const upgraded = new Machine(openStore(path));
  expect(secretsUnder(join(path, ".."))).toEqual([]);
  expect(escapesOf(upgraded)).toEqual(["recorded confirmed", "revert dismissed"]);
  expect(figuresOf(upgraded.team).launches).toEqual(figuresOf(new Machine(openStore(storeOfFormat1())).team).launches);
  const backup = backupPath(path, 1);
  expect(new Database(backup).pragma("user_version", { simple: true })).toBe(1);
  expect(figuresOf(new Machine(openStore(backup)).team)).toEqual(figuresOf(upgraded.team));
});

test("a share file of format 1 is masked as it comes in, and keeps its rulings", () => {
  const { commit, ruling } = dismissedRevert();
  const [header, ...records] = readFileSync(join(FORMAT_1, "share.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
  const { facts } = records.find(({ kind }) => kind === "repo");
  facts.push({ ...facts[0], key: commit.sha, fact: { ...commit, project: "acme/shop" } });
  records.push({ type: "decision", decision: ruling });
  const machine = new Machine();
  machine.import([{ ...header, records: records.length }, ...records].map((one) => JSON.stringify(one)).join("\n"));
  const teammate = new Machine();
  teammate.import(machine.share());
  expect(escapesOf(teammate)).toEqual(["recorded confirmed", "revert dismissed"]);
  expect(secretsIn(machine.bytes())).toEqual([]);
});

test("the files that still exist are read again, once", async () => {
  const sources = smallTeam({ items: 2 });
  const old = new Machine(openStore(join(tempFolder(), "store.db")));
  const files = await old.read(sources);
  const figures = figuresOf(old.team);
  old.store.$client.exec("alter table status drop unvacuumed; pragma user_version = 1").close();
  const upgraded = new Machine(openStore(old.store.$client.name));
  expect([await upgraded.read(sources), await upgraded.read(sources)]).toEqual([files, 0]);
  expect(figuresOf(upgraded.team)).toEqual(figures);
});

test("a session of format 1 whose transcript is gone keeps the item of the branch that it edited", () => {
  const path = storeOfFormat1();
  const work = [{ did: "edit", at: NOW, branch: "feat/coupons" }];
  const old = new Database(path);
  old
    .prepare(`update facts set body = json_set(body, '$.work', json(?), '$.cwd', '/srv/blog')
      where rowid = (select min(rowid) from facts where body ->> 'isSession')`)
    .run(JSON.stringify(work));
  old.exec("delete from facts where not coalesce(body ->> 'cwd' = '/srv/blog', false)").close();
  expect(new Machine(openStore(path)).team.launches).toMatchObject([{ itemId: "feat/coupons", role: "builder" }]);
});
