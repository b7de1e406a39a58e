import { deriveTeam } from "../../lib/derive/team";
import type { Config } from "../../lib/model/config";
import type { Scope } from "../../lib/model/scope";
import type { Team } from "../../lib/model/team";
import type { Store } from "../store";
import { decisionsOf } from "./decisions";
import { loadEvidence } from "./load-evidence";

export const loadTeam = (store: Store, scope: Scope, config: Config): Team =>
  deriveTeam(loadEvidence(store, scope), config);

/** The same facts under the decisions that the store holds now. It spares loading them again. */
export const withNewDecisions = (store: Store, { machine, roots, sources, config }: Team): Team =>
  deriveTeam({ machine, roots, sources, decisions: decisionsOf(store) }, config);
