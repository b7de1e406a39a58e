import type { Fact, History } from "../../lib/model";
import type { Store } from "../store";

/** What earlier reads of a repository left. */
export function storedHistory({ $client: sqlite }: Store, sourceId: number): History | undefined {
  const bodies = sqlite.prepare("select group_concat(body) from facts where source_id = ?").pluck().get(sourceId);
  const facts = JSON.parse(`[${bodies ?? ""}]`) as Fact[];
  const history = facts.find((fact) => fact.kind === "history");
  return history && { ...history, commits: facts.filter((fact) => fact.kind === "commit") };
}
