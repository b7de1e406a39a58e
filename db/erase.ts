// Getting secrets and deleted records out of the store's bytes.

import type { Database } from "better-sqlite3";
import type { Decision, Fact } from "../lib/model";
import { keptFact, withoutSecrets } from "../lib/text/secrets";
import { decisionId } from "./schema";

/** Rewrites the file without its free pages, and empties its log. False where a reader keeps the log from emptying. */
export function eraseDeleted(sqlite: Database): boolean {
  sqlite.exec("vacuum");
  return !sqlite.pragma("wal_checkpoint(truncate)", { simple: true });
}

/** A vacuum cannot be part of the migration's transaction, so the store stays marked until one has succeeded. */
export function finishUpgrade(sqlite: Database): void {
  const isDue = sqlite.prepare("select unvacuumed from status").pluck().get();
  if (isDue && eraseDeleted(sqlite)) sqlite.exec("update status set unvacuumed = false");
}

/** Format 1 kept labels and hashes as it found them. This leaves it in format 1, so that its backup is masked too. */
export function maskStored(sqlite: Database): void {
  const keptOf = (key: string, body: string) => keptFact({ key, fact: JSON.parse(body) as Fact });
  sqlite.function("kept_key", (key: string, body: string) => keptOf(key, body).key);
  sqlite.function("kept_fact", (key: string, body: string) => JSON.stringify(keptOf(key, body).fact));
  sqlite.function("kept", (json: string) => JSON.stringify(withoutSecrets(JSON.parse(json))));
  sqlite.function("decision_id", (body: string) => decisionId(JSON.parse(body) as Decision));
  sqlite.exec(`
    update or replace facts set key = kept_key(key, body), body = kept_fact(key, body) where body != kept_fact(key, body);
    update or replace decisions set id = decision_id(kept(body)), body = kept(body) where body != kept(body);
    update sources set problems = kept(problems) where problems is not null;
    update readings set progress = null where source_id in (select id from sources where kind != 'repo');
    delete from printouts`);
}
