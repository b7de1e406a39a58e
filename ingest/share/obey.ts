import { loadEvidence } from "../../db/queries/load-evidence";
import { freshSourceIds, tombstonesOf } from "../../db/queries/tombstones";
import type { Store } from "../../db/store";
import { applyForgotten } from "../../db/writes/apply-forgotten";
import { scrub } from "../../db/writes/scrub";
import { settleSummaries } from "../../db/writes/settle-summaries";
import { deriveTeam } from "../../lib/derive/team";
import type { Config } from "../../lib/model/config";
import { isProjectFolder } from "../../lib/model/scope";
import type { Team } from "../../lib/model/team";
import { forgottenIn } from "../../lib/share/forgotten";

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
  const tombstones = tombstonesOf(store);
  if (!tombstones.length) return;
  const takeBack = store.$client.transaction(() => {
    const [fresh, team] = [freshSourceIds(store), unpairedTeam(store, config)];
    applyForgotten(store, team, forgottenIn(team, tombstones), ({ id }) => fresh.has(id));
    settleSummaries(store);
  });
  if (freshSourceIds(store).size) takeBack.immediate();
  scrub(store);
}
