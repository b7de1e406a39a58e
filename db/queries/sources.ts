// What the store holds of each source and root.
import { eq, inArray, min, sql } from "drizzle-orm";
import { cutsOfSource, type Fact, pack, type Response, type Root, restoreResponses } from "../../lib/model";
import type { SharedSource } from "../../lib/share/format";
import { sharedLabel } from "../../lib/share/labels";
import { facts, folders, readings, roots, sources } from "../schema";
import { preparedOnce, readStatus, type Store } from "../store";

export interface KnownSource {
  id: number;
  signature: number | null;
}

export const sourceKey = (reader: string, path: string): string => `${reader} ${path}`;

/** This machine's, by `sourceKey`. */
export function knownSources(store: Store): Map<string, KnownSource> {
  const rows = store.$client
    .prepare("select json_group_array(json_array(reader || ' ' || path, id, signature)) from sources where machine = ?")
    .pluck()
    .get(readStatus(store).machine) as string;
  const known = new Map<string, KnownSource>();
  for (const row of JSON.parse(rows) as [string, number, number | null][])
    known.set(row[0], { id: row[1], signature: row[2] });
  return known;
}

export const workingFolders = (store: Store): string[] =>
  store
    .select()
    .from(folders)
    .all()
    .map(({ path }) => path);

export const firstActivity = (store: Store): number | null =>
  store
    .select({ at: min(sources.firstAt) })
    .from(sources)
    .get()?.at ?? null;

export const knownRoots = (store: Store): Root[] => store.select().from(roots).all();

export const hasSourceFrom = (store: Store, readers: string[]): boolean =>
  store.select({ id: sources.id }).from(sources).where(inArray(sources.reader, readers)).get() !== undefined;

export type StoredReading = typeof readings.$inferSelect;

const query = preparedOnce((store) =>
  store
    .select()
    .from(readings)
    .where(eq(readings.sourceId, sql.placeholder("sourceId")))
    .prepare(),
);

export const loadReading = (store: Store, sourceId: number): StoredReading | undefined =>
  query(store).get({ sourceId });

export const loadResponses = (store: Store, sourceId: number): Response[] =>
  restoreResponses(loadReading(store, sourceId));

export type SourceRow = typeof sources.$inferSelect;

export const sourceRows = (store: Store): SourceRow[] => store.select().from(sources).all();

/** All that is stored of one source, in the shape that a share file gives it. */
export function storedSource(store: Store, row: SourceRow): SharedSource {
  const { id, machine, kind, reader, readAt, skippedLines } = row;
  const rows = store.select().from(facts).where(eq(facts.sourceId, id)).all();
  return {
    type: "source",
    machine,
    kind,
    reader,
    label: sharedLabel(row),
    readAt,
    skippedLines,
    facts: rows.map(({ key, asOf, body }) => ({ key, sharedAt: asOf, fact: JSON.parse(body) as Fact })),
    responses: pack(loadResponses(store, id)),
  };
}

export function loadCuts(store: Store, sourceId: number): number[] {
  const rows = store.select({ body: facts.body }).from(facts).where(eq(facts.sourceId, sourceId)).all();
  return cutsOfSource(rows.map(({ body }) => JSON.parse(body) as Fact));
}
