import { eq } from "drizzle-orm";
import type { Fact } from "../../lib/model";
import { pack } from "../../lib/model";
import { sharedLabel } from "../../lib/share/copies";
import type { SharedSource } from "../../lib/share/format";
import { facts, sources } from "../schema";
import type { Store } from "../store";
import { loadResponses } from "./reading";

export type SourceRow = typeof sources.$inferSelect;

export const sourceRows = (store: Store): SourceRow[] => store.select().from(sources).all();

/** All that is stored of one source, in the shape that a share file gives it. */
export function storedSource(store: Store, row: SourceRow): SharedSource {
  const { id, machine, kind, reader, readAt, skippedLines } = row;
  const rows = store.select().from(facts).where(eq(facts.sourceId, id)).all();
  return {
    type: "source",
    machine,
    kind,
    reader,
    label: sharedLabel(row),
    readAt,
    skippedLines,
    facts: rows.map(({ key, asOf, body }) => ({ key, sharedAt: asOf, fact: JSON.parse(body) as Fact })),
    responses: pack(loadResponses(store, id)),
  };
}
