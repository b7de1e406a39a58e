import { eq } from "drizzle-orm";
import { folderId } from "../../lib/derive/projects/ids";
import type { History } from "../../lib/model";
import { plainPath } from "../../lib/util";
import type { KnownSource } from "../queries/sources";
import { decisionId, decisions } from "../schema";
import type { Store } from "../store";

function moveDecisions(store: Store, from: string, project: string): void {
  for (const { id, body } of store.select().from(decisions).all()) {
    if (body.kind === "link" || body.project !== from) continue;
    const moved = { ...body, project };
    store
      .update(decisions)
      .set({ id: decisionId(moved), body: moved })
      .where(eq(decisions.id, id))
      .run();
  }
}

/**
 * Frees a folder's source for the repository that has taken the folder. The earlier one's facts stay in a source of
 * their own, and name their project outright, since the folder no longer does. So do its rulings.
 */
export function retireRepository(
  store: Store,
  source: KnownSource & { path: string },
  history: History,
  leftAt: number,
): void {
  const { $client: sqlite } = store;
  const path = sqlite
    .prepare("update sources set path = path || ? where id = ? and signature is ? returning path")
    .pluck()
    .get(`-${history.tip.slice(0, 7)}-${source.id}`, source.id, source.signature) as string | undefined;
  if (!path) return;
  const set = (field: string, value: string | number | boolean, keys: string) =>
    sqlite
      .prepare("update facts set body = json_set(body, ?, json(?)) where source_id = ? and key glob ?")
      .run(`$.${field}`, JSON.stringify(value), source.id, keys);
  const project = history.origin ?? folderId(plainPath(path));
  set("project", project, "*");
  set("leftAt", leftAt, "place");
  set("isGone", true, "history");
  moveDecisions(store, folderId(plainPath(source.path)), project);
}
