import { loadEvidence, loadTeam } from "../../db/queries/team";
import { freshSourceIds, loadTombstones } from "../../db/queries/tombstones";
import type { Store } from "../../db/store";
import { addTombstone, applyForgotten, scrub } from "../../db/writes/forget";
import { settleSummaries } from "../../db/writes/save-readings";
import { deriveTeam } from "../../lib/derive/team";
import { type Config, isProjectFolder, type Team } from "../../lib/model";
import { findForgotten } from "../../lib/share/forgotten";
import type { Tombstone } from "../../lib/share/tombstone";

/** Returns whether the bytes are gone too. If not, the next ingest tries again. */
export function forget(store: Store, config: Config, tombstone: Tombstone): boolean {
  // Derived anew under the lock, since records may have arrived while the user was asked.
  store.$client
    .transaction(() => {
      const team = loadTeam(store, null, config);
      addTombstone(store, team, tombstone, findForgotten(team, [tombstone]));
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
    const [fresh, team] = [freshSourceIds(store), unpairedTeam(store, config)];
    applyForgotten(store, team, findForgotten(team, tombstones), ({ id }) => fresh.has(id));
    settleSummaries(store);
  });
  if (freshSourceIds(store).size) takeBack.immediate();
  scrub(store);
}
