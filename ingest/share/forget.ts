import { createHash } from "node:crypto";
import { homedir, hostname } from "node:os";
import { resolve } from "node:path";
import { loadEvidence, loadTeam } from "../../db/queries/team";
import { freshSourceIds, loadTombstones } from "../../db/queries/tombstones";
import type { Store } from "../../db/store";
import { addDecisions } from "../../db/writes/add-decisions";
import { addTombstone, applyForgotten, scrub } from "../../db/writes/forget";
import { settleSummaries } from "../../db/writes/save-readings";
import { deriveTeam } from "../../lib/derive/team";
import { type Config, isProjectFolder, type Source, type Team } from "../../lib/model";
import { escapesToKeep, findForgotten, findReturnedParts } from "../../lib/share/forgotten";
import type { Share } from "../../lib/share/format";
import type { Tombstone } from "../../lib/share/tombstone";
import { statsOf } from "../read/files";

function bury(store: Store, team: Team, tombstone: Tombstone): void {
  const forgotten = findForgotten(team, [tombstone]);
  addTombstone(store, team, tombstone, forgotten);
  addDecisions(store, escapesToKeep(team, forgotten.selection, Date.now()));
}

/** Returns whether the bytes are gone too. If not, the next ingest tries again. */
export function forget(store: Store, config: Config, tombstone: Tombstone): boolean {
  // Derived anew under the lock, since records may have arrived while the user was asked.
  store.$client
    .transaction(() => {
      bury(store, loadTeam(store, null, config), tombstone);
      settleSummaries(store);
    })
    .immediate();
  return scrub(store);
}

/** Being named beside a forgotten repository is enough to report on a transcript, and too little to erase it. */
function unpairedTeam(store: Store, config: Config): Team {
  const evidence = loadEvidence(store, null);
  const roots = evidence.roots.map((root) => (isProjectFolder(root) ? root : { ...root, pairedWith: null }));
  return deriveTeam({ ...evidence, roots }, config);
}

/**
 * Takes back what an ingest has read of forgotten work. Only the derived team knows a record's project and item, so
 * this follows the reading. It changes no other source: a new record must never cost the archive an old one.
 */
export function obeyTombstones(store: Store, config: Config): void {
  const tombstones = loadTombstones(store);
  if (!tombstones.length) return;
  const takeBack = store.$client.transaction(() => {
    const fresh = freshSourceIds(store);
    const isFresh = ({ id }: Source) => fresh.has(id);
    let team = unpairedTeam(store, config);
    const removals = findReturnedParts(team, tombstones).filter(({ source }) => isFresh(source));
    if (removals.length) {
      applyForgotten(store, team, { projects: new Set(), removals }, isFresh);
      settleSummaries(store);
      team = unpairedTeam(store, config);
    }
    applyForgotten(store, team, findForgotten(team, tombstones), isFresh);
    settleSummaries(store);
  });
  if (freshSourceIds(store).size) takeBack.immediate();
  scrub(store);
}

/**
 * The same only for this store's path in this very home folder, so nobody else's file can make records go. A Mac's
 * name changes with its network, and elsewhere the name tells apart machines that were made from one image.
 */
export function sealOf(store: Store, { project, period, work, parts = [] }: Tombstone): string {
  const home = statsOf(homedir());
  const place = [
    process.platform === "darwin" || hostname(),
    home?.ino,
    home?.birthtimeMs,
    resolve(store.$client.name),
  ];
  return createHash("sha256")
    .update(JSON.stringify([place, project, period?.from, period?.to, work, parts]))
    .digest("hex");
}

/** Forgets again what a backup says was forgotten. Returns how many of its tombstones were not obeyed. */
export function restoreTombstones(store: Store, config: Config, { forgotten }: Share, isOwn: boolean): number {
  const known = new Set(loadTombstones(store).map((tombstone) => sealOf(store, tombstone)));
  let foreign = 0;
  for (const { seal, tombstone } of forgotten) {
    const own = sealOf(store, tombstone);
    if (known.has(own)) continue;
    if (isOwn || seal === own) bury(store, unpairedTeam(store, config), tombstone);
    else foreign++;
  }
  return foreign;
}
