import { type Filter, parseFilter, type Team } from "../../lib/model";
import { getOrCreate } from "../../lib/util";
import { dashboard } from "../../server/dashboard";
import { addressOf, type Changes, filtersIn, type Query } from "./address";

/** What a page or a download is asked to show. */
export interface View {
  team: Team;
  filter: Filter;
  query: Query;
  /** Every value of a repeated parameter. */
  all(key: string): string[];
  /** Another page, with the reader's filters. */
  href(path: string, changes?: Changes): string;
  /** This page, with all its parameters. */
  here(changes: Changes): string;
}

/** Throws a `UserError` for a wrong filter. */
export function viewOf(path: string, search: URLSearchParams): View {
  const team = dashboard().team();
  const query = Object.fromEntries(search);
  const repeated = Object.fromEntries(Object.keys(query).map((key) => [key, search.getAll(key)]));
  return {
    team,
    filter: parseFilter(query, team),
    query,
    all: (key) => search.getAll(key),
    href: (other, changes) => addressOf(other, { ...filtersIn(query), ...changes }),
    here: (changes) => addressOf(path, { ...repeated, ...changes }),
  };
}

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
