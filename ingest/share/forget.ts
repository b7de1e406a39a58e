import { loadTeam } from "../../db/queries/team";
import type { Store } from "../../db/store";
import { addTombstone } from "../../db/writes/apply-forgotten";
import { scrub } from "../../db/writes/scrub";
import { settleSummaries } from "../../db/writes/settle-summaries";
import type { Config } from "../../lib/model/config";
import { forgottenIn } from "../../lib/share/forgotten";
import type { Tombstone } from "../../lib/share/tombstone";

/** Returns whether the bytes are gone too. If not, the next ingest tries again. */
export function forget(store: Store, config: Config, tombstone: Tombstone): boolean {
  // Derived anew under the lock, since records may have arrived while the user was asked.
  store.$client
    .transaction(() => {
      const team = loadTeam(store, null, config);
      addTombstone(store, team, tombstone, forgottenIn(team, [tombstone]));
      settleSummaries(store);
    })
    .immediate();
  return scrub(store);
}
