import type { Filter, Team } from "../../lib/model";
import { parseFilter } from "../../lib/model";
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
