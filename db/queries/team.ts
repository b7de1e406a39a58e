import type { Config } from "../../lib/config";
import { deriveTeam } from "../../lib/derive";
import type { Scope } from "../../lib/scope";
import type { Team } from "../../lib/team";
import { type Store, statusOf } from "../store";
import { loadEvidence } from "./evidence";

export const loadTeam = (store: Store, scope: Scope, config: Config): Team =>
  deriveTeam(loadEvidence(store, scope), config);

/** Derives once for each revision of the store. */
export function teamLoader(store: Store, scope: Scope, config: Config): () => Team {
  let loaded: { revision: number; team: Team } | undefined;
  return () => {
    const { revision } = statusOf(store);
    if (loaded?.revision !== revision) {
      // The old one is let go first, so that memory holds one team and not two.
      loaded = undefined;
      loaded = { revision, team: loadTeam(store, scope, config) };
    }
    return loaded.team;
  };
}
