import type { Filter } from "../../lib/model/filter";
import type { Team } from "../../lib/model/team";
import { entryOf } from "../../lib/util/collections";

const MOST_FILTERS = 8;

/** Computes once for each revision of the store and each recent filter. Callers must not change the result. */
export function cached<Value extends object>(compute: (team: Team, filter: Filter) => Value): typeof compute {
  const byTeam = new WeakMap<Team, Map<string, Value>>();
  return (team, filter) => {
    const known = entryOf(byTeam, team, () => new Map());
    if (known.size > MOST_FILTERS) known.clear();
    return entryOf(known, JSON.stringify({ ...filter, project: filter.project?.id }), () => compute(team, filter));
  };
}
