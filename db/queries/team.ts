import type { Config } from "../../lib/config";
import { deriveTeam } from "../../lib/derive";
import type { Scope } from "../../lib/scope";
import type { Team } from "../../lib/team";
import type { Store } from "../store";
import { loadEvidence } from "./evidence";

export const loadTeam = (store: Store, scope: Scope, config: Config): Team =>
  deriveTeam(loadEvidence(store, scope), config);
