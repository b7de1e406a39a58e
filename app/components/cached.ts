import type { Filter, Team } from "../../lib/model";
import { getOrCreate } from "../../lib/util";

const MOST_FILTERS = 8;

/** Computes once for each revision of the store and each recent filter. Callers must not change the result. */
export function cached<Value extends object>(compute: (team: Team, filter: Filter) => Value): typeof compute {
  const byTeam = new WeakMap<Team, Map<string, Value>>();
  return (team, filter) => {
    const known = getOrCreate(byTeam, team, () => new Map());
    if (known.size > MOST_FILTERS) known.clear();
    return getOrCreate(known, JSON.stringify({ ...filter, project: filter.project?.id }), () => compute(team, filter));
  };
}
