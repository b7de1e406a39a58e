// What a person decided.
import * as z from "zod";
import { escapeKind, itemStatus, name, time } from "./fields";

const decided = { at: time, project: name, reason: name };

/** The steward's word. Decisions are only ever added, and the latest on a subject stands. */
export const decision = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("ruling"),
    action: z.enum(["confirm", "dismiss", "record", "undo"]),
    item: name,
    escape: name,
    escapeKind,
    causedFix: name.optional(),
    ...decided,
  }),
  z.object({
    kind: z.literal("link"),
    launch: name,
    /** The part that is meant, by its times. Absent: the whole launch. */
    part: z.object({ from: time, to: time }).optional(),
    item: name.nullable(),
    /** It gives the link back to the records, and names no item. */
    isUndo: z.boolean().optional(),
    ...decided,
  }),
  /** An escape whose evidence was forgotten. It stays what it was, suspected or confirmed. */
  z.object({ kind: z.literal("keep"), item: name, escape: name, escapeKind, shownAt: time.nullable(), ...decided }),
  z.object({ kind: z.literal("tier"), item: name, tier: name.nullable(), ...decided }),
  z.object({ kind: z.literal("status"), item: name, status: itemStatus.nullable(), ...decided }),
]);
