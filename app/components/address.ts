import { FILTER_KEYS, type Item } from "../../lib/model";

export type Query = Record<string, string | undefined>;
/** Null or undefined takes a parameter out. A list repeats it. */
export type Changes = Record<string, string | number | string[] | null | undefined>;

export function addressOf(path: string, parameters: Changes): string {
  const search = new URLSearchParams();
  for (const [key, values] of Object.entries(parameters)) {
    for (const value of [values ?? []].flat()) if (value !== "") search.append(key, String(value));
  }
  const text = search.toString();
  return text ? `${path}?${text}` : path;
}

export const filtersIn = (query: Query): Query => Object.fromEntries(FILTER_KEYS.map((key) => [key, query[key]]));

/** In the query and not the path, since an id may be any text, even `..`. */
export const itemParameters = (item: Item) => ({ id: item.id, of: item.project.id });
