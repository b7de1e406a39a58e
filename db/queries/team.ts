import type { Config } from "../../lib/config";
import { deriveTeam } from "../../lib/derive";
import type { Scope } from "../../lib/scope";
import type { Team } from "../../lib/team";
import type { Store } from "../store";
import { decisionsOf } from "./decisions";
import { loadEvidence } from "./evidence";

export const loadTeam = (store: Store, scope: Scope, config: Config): Team =>
  deriveTeam(loadEvidence(store, scope), config);

/** The same facts under the decisions that the store holds now. It spares loading them again. */
export const withNewDecisions = (store: Store, { machine, roots, sources, config }: Team): Team =>
  deriveTeam({ machine, roots, sources, decisions: decisionsOf(store) }, config);
