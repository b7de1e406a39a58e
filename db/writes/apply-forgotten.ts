import { and, eq, sql } from "drizzle-orm";
import { isPersonal } from "../../lib/derive/projects/ids";
import type { Source, Team } from "../../lib/model";
import { isProjectFolder } from "../../lib/model";
import type { Forgotten } from "../../lib/share/forgotten";
import { folderIdOf } from "../../lib/share/holdings";
import type { Tombstone } from "../../lib/share/tombstone";
import { storedDecisions } from "../queries/decisions";
import { decisions, folders, roots, sources, status, tombstones } from "../schema";
import { type Store, write } from "../store";
import { removeRecords, removeSource } from "./remove-records";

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
  forgotten: Forgotten,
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
