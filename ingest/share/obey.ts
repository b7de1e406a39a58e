import { loadTeam } from "../../db/queries/team";
import { freshSourceIds, tombstonesOf } from "../../db/queries/tombstones";
import type { Store } from "../../db/store";
import { applyForgotten } from "../../db/writes/apply-forgotten";
import { scrub } from "../../db/writes/scrub";
import { settleSummaries } from "../../db/writes/settle-summaries";
import type { Config } from "../../lib/config";
import { forgottenIn } from "../../lib/share/forgotten";

/**
 * Takes back what an ingest has read of forgotten work. Only the derived team knows a record's project and item, so
 * this follows the reading. It changes no other source: a new record must never cost the archive an old one.
 */
export function obeyTombstones(store: Store, config: Config): void {
  const tombstones = tombstonesOf(store);
  if (!tombstones.length) return;
  const takeBack = store.$client.transaction(() => {
    const [fresh, team] = [freshSourceIds(store), loadTeam(store, null, config)];
    applyForgotten(store, team, forgottenIn(team, tombstones), ({ id }) => fresh.has(id));
    settleSummaries(store);
  });
  if (freshSourceIds(store).size) takeBack.immediate();
  scrub(store);
}
