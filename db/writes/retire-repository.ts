import { folderId } from "../../lib/derive/projects/ids";
import type { History } from "../../lib/model";
import { plainPath } from "../../lib/util";
import type { KnownSource } from "../queries/sources";
import type { Store } from "../store";

/**
 * Frees a folder's source for the repository that has taken the folder. The earlier one's facts stay in a source of
 * their own, and name their project outright, since the folder no longer does.
 */
export function retireRepository(
  { $client: sqlite }: Store,
  source: KnownSource,
  history: History,
  leftAt: number,
): void {
  const path = sqlite
    .prepare("update sources set path = path || ? where id = ? and signature is ? returning path")
    .pluck()
    .get(`-${history.tip.slice(0, 7)}-${source.id}`, source.id, source.signature) as string | undefined;
  if (!path) return;
  const set = (field: string, value: string | number | boolean, keys: string) =>
    sqlite
      .prepare("update facts set body = json_set(body, ?, json(?)) where source_id = ? and key glob ?")
      .run(`$.${field}`, JSON.stringify(value), source.id, keys);
  set("project", history.origin ?? folderId(plainPath(path)), "*");
  set("leftAt", leftAt, "place");
  set("isGone", true, "history");
}
