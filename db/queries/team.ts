import { deriveTeam } from "../../lib/derive/team";
import type { Config, Scope, Team } from "../../lib/model";
import type { Store } from "../store";
import { loadDecisions } from "./decisions";
import { loadEvidence } from "./load-evidence";

export const loadTeam = (store: Store, scope: Scope, config: Config): Team =>
  deriveTeam(loadEvidence(store, scope), config);

/** The same facts under the decisions that the store holds now. It spares loading them again. */
export const withNewDecisions = (store: Store, { machine, roots, sources, config }: Team): Team =>
  deriveTeam({ machine, roots, sources, decisions: loadDecisions(store) }, config);
