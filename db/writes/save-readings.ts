// What an ingest writes: each source's reading, the roots, and the summaries that follow from them.

import { type Problem, type Root, type SourceKind, type storeResponses, withLostHead } from "../../lib/model";
import { withoutSecrets } from "../../lib/text/secrets";
import { staleSummaries } from "../queries/stale-summaries";
import { roots, status } from "../schema";
import { preparedOnce, readStatus, type Store, write } from "../store";

/** All that one read of a source found. It crosses between threads, so facts and responses are JSON already. */
export interface SourceReading {
  /** Absent: this machine. */
  machine?: string;
  kind: SourceKind;
  reader: string;
  path: string;
  projectFolder: string | null;
  /** The signature that the read began from. If it has changed since, another ingest was faster. */
  previousSignature: number | null;
  signature: number | null;
  firstAt: number | null;
  skippedLines: number;
  problems: Problem[];
  facts: [key: string, asOf: number, body: string][];
  /** The stored facts no longer hold, as after a repository's history was rewritten. */
  replacesAll?: boolean;
  /** The file has lost lines that were read before. */
  isCut?: boolean;
  progress: string | null;
  /** Every response of the source, earlier ones included. Absent: they stay as they are. */
  responses?: ReturnType<typeof storeResponses>;
  folders: string[];
}

// Raw statements: a first ingest writes tens of thousands of rows, and these are several times faster than Drizzle's.
function prepare({ $client: sqlite }: Store) {
  return {
    source: sqlite
      .prepare(
        `insert into sources (machine, kind, reader, path, place, signature, read_at, first_at, skipped_lines, problems)
         values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         on conflict do update set
           place = excluded.place, signature = excluded.signature, read_at = excluded.read_at,
           first_at = coalesce(min(first_at, excluded.first_at), first_at, excluded.first_at),
           skipped_lines = excluded.skipped_lines, problems = excluded.problems, is_fresh = true
         where signature is ?
         returning id`,
      )
      .pluck(),
    machine: sqlite.prepare("select machine from status").pluck(),
    unsettle: sqlite.prepare("update status set unsettled = true"),
    clearFacts: sqlite.prepare("delete from facts where source_id = ?"),
    storedFact: sqlite.prepare("select body from facts where source_id = ? and key = ?").pluck(),
    fact: sqlite.prepare(
      `insert into facts (source_id, key, as_of, body) values (?, ?, ?, ?)
       on conflict do update set as_of = excluded.as_of, body = excluded.body where excluded.as_of >= as_of`,
    ),
    reading: sqlite.prepare(
      `insert into readings (source_id, progress, responses, keys) values (?, ?, ?, ?)
       on conflict do update set
         progress = excluded.progress, responses = coalesce(excluded.responses, responses), keys = coalesce(excluded.keys, keys)`,
    ),
    summary: sqlite.prepare("insert or replace into summaries (source_id, shared_count, summary) values (?, 0, ?)"),
    folder: sqlite.prepare("insert or ignore into folders (path) values (?)"),
  };
}

const statementsOf = preparedOnce(prepare);

/** A source's facts and its new position commit together. */
export function saveReadings(store: Store, readings: SourceReading[], now: number): void {
  const statements = statementsOf(store);
  write(store, () => {
    const own = statements.machine.get();
    const folders = new Set<string>();
    for (const reading of readings) {
      const { machine = own, kind, reader, path, projectFolder, signature, firstAt, skippedLines, responses } = reading;
      const problems = reading.problems.length ? JSON.stringify(withoutSecrets(reading.problems)) : null;
      const row = [machine, kind, reader, path, projectFolder, signature, now, firstAt, skippedLines, problems];
      const id = statements.source.get(row, reading.previousSignature);
      if (id === undefined) continue;
      if (reading.replacesAll) statements.clearFacts.run(id);
      for (const [key, asOf, body] of reading.facts) {
        const stored = reading.isCut && (statements.storedFact.get(id, key) as string | undefined);
        const whole = stored ? JSON.stringify(withLostHead(JSON.parse(body), JSON.parse(stored))) : body;
        statements.fact.run(id, key, asOf, whole);
      }
      statements.reading.run(id, reading.progress, responses?.responses ?? null, responses?.keys ?? null);
      if (responses) statements.summary.run(id, responses.summary);
      for (const folder of reading.folders) folders.add(folder);
    }
    for (const folder of folders) statements.folder.run(folder);
    if (readings.some((reading) => reading.responses)) statements.unsettle.run();
  });
}

/** Only news raises the store's revision, which makes pages derive everything anew. A new time of reading is none. */
export function saveRoots(store: Store, list: Root[], { isNews }: { isNews: boolean }): void {
  const save = () => {
    for (const root of list) {
      store
        .insert(roots)
        .values(root)
        .onConflictDoUpdate({ target: [roots.kind, roots.path], set: root })
        .run();
    }
  };
  if (isNews) write(store, save);
  else if (list.length) store.$client.transaction(save).immediate();
}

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
