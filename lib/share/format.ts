// A share file is JSON Lines: a header, then one record on each line.
import * as z from "zod";
import { unpackResponses } from "../model";
import { fact } from "../model/fact-schema";
import { decision } from "../model/fact-schema/decision";
import { word } from "../model/fact-schema/fields";
import { SHARED_LABEL } from "./labels";

export const FORMAT = "seatwise-share";
/** Raise it when a record gains a meaning that an older Seatwise would get wrong, and go on reading the old ones. */
export const VERSION = 2;

const name = z.string().max(4096);

const amount = z.number().nonnegative();

const producer = z.object({
  actor: name,
  model: name.nullable(),
  effort: name.nullable(),
  kind: z.enum(["response", "compaction", "advisor", "replaced", "turn", "unlisted"]),
  fast: z.boolean().optional(),
  usOnly: z.boolean().optional(),
});

const LATEST = 4e12;
const [index, time] = [z.int().nonnegative(), amount.max(LATEST)];
const span = z.number().min(-LATEST).max(LATEST);
const responseRow = z.tuple([index, span, span, amount, amount, amount, amount, amount, amount, index]);

const responses = z
  .object({ lanes: z.array(producer), responses: z.array(responseRow).optional(), keys: z.array(index).optional() })
  .refine(
    (packed) => (packed.responses ?? []).every(([own]) => own < packed.lanes.length),
    "A response has no producer",
  )
  .refine((packed) => packed.responses?.length === packed.keys?.length, "A response has no key")
  .refine(
    (packed) => unpackResponses(packed).every(({ at }) => at >= 0 && at <= LATEST),
    "A response has no real time",
  );

/** `records` shows that a file was cut off at the end of a line. */
export const header = z.object({ format: z.literal(FORMAT), version: z.int().positive(), records: index });

const sharedSource = z.object({
  type: z.literal("source"),
  machine: word,
  kind: word,
  reader: word,
  label: z.string().regex(SHARED_LABEL),
  readAt: time,
  skippedLines: index,
  /** `sharedAt` is when the machine that read the fact shared it. Of two versions the later stands. */
  facts: z.array(z.object({ key: name, sharedAt: time, fact })),
  responses,
});

const sealedTombstone = z.object({
  type: z.literal("forgotten"),
  /** Shows a backup that has come back to where it was made. */
  seal: word,
  tombstone: z.object({
    project: z.array(index).nullable(),
    period: z.object({ from: z.number(), to: z.number() }).nullable(),
    work: z.array(index),
    parts: z.array(z.object({ launch: index, from: time, to: time })).optional(),
  }),
});

export const record = z.discriminatedUnion("type", [
  sharedSource,
  z.object({ type: z.literal("decision"), decision }),
  sealedTombstone,
]);

export type ShareRecord = z.infer<typeof record>;
export type SharedSource = z.infer<typeof sharedSource>;
export type SharedFact = SharedSource["facts"][number];

export interface Share {
  sources: SharedSource[];
  decisions: z.infer<typeof decision>[];
  forgotten: z.infer<typeof sealedTombstone>[];
}
