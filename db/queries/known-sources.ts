import { inArray, min } from "drizzle-orm";
import type { Root } from "../../lib/model";
import { folders, roots, sources } from "../schema";
import { readStatus, type Store } from "../store";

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
