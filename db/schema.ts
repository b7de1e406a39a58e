// After a change here, run `npm run migration`. A released migration is never edited.
import { blob, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Decision, Problem, Root, SourceKind } from "../lib/model";
import type { Tombstone } from "../lib/share/tombstone";
import { shortHashOf } from "../lib/util";

/** One row. */
export const status = sqliteTable("status", {
  machine: text("machine").primaryKey(),
  /** Rises with every write. */
  revision: integer("revision").notNull().default(0),
  /** Responses have arrived since `summaries` last learnt which of them several sources hold. */
  unsettled: integer("unsettled", { mode: "boolean" }).notNull().default(false),
  /** Forgotten records have been deleted, and their bytes may still be in the file, its log or a backup. */
  unscrubbed: integer("unscrubbed", { mode: "boolean" }).notNull().default(false),
  /** An upgrade has masked secrets, and their bytes may still be in the file or its log. */
  unvacuumed: integer("unvacuumed", { mode: "boolean" }).notNull().default(false),
});

export const roots = sqliteTable(
  "roots",
  {
    kind: text("kind").$type<SourceKind>().notNull(),
    path: text("path").notNull(),
    readAt: integer("read_at").notNull(),
    reaches: text("reaches", { mode: "json" }).$type<string[]>().notNull(),
    unreadable: text("unreadable", { mode: "json" }).$type<Root["unreadable"]>().notNull(),
    pairedWith: text("paired_with"),
    gaps: text("gaps", { mode: "json" }).$type<Root["gaps"]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.path] })],
);

/** A file or repository that was read. The row stays when the file goes. */
export const sources = sqliteTable(
  "sources",
  {
    id: integer("id").primaryKey(),
    machine: text("machine").notNull(),
    kind: text("kind").$type<SourceKind>().notNull(),
    reader: text("reader").notNull(),
    path: text("path").notNull(),
    projectFolder: text("place"),
    /** A hash of the file's size and times and of the reader's version. Null: try again. */
    signature: integer("signature"),
    readAt: integer("read_at").notNull(),
    /** Its earliest recorded activity, which decides how much git history matters. */
    firstAt: integer("first_at"),
    skippedLines: integer("skipped_lines").notNull().default(0),
    problems: text("problems", { mode: "json" }).$type<Problem[]>(),
    /** It has been read since it was last held against the tombstones. */
    isFresh: integer("is_fresh", { mode: "boolean" }).notNull().default(true),
  },
  (table) => [uniqueIndex("sources_identity").on(table.path, table.reader, table.machine)],
);

const sourceId = () => integer("source_id").references(() => sources.id, { onDelete: "cascade" });

/** What was observed: a `Fact`, as JSON, under a natural key. */
export const facts = sqliteTable(
  "facts",
  {
    sourceId: sourceId().notNull(),
    key: text("key").notNull(),
    /** Of two versions of a fact the later stands, whichever was read first. In an import: when it was shared. */
    asOf: integer("as_of").notNull(),
    body: text("body").notNull(),
  },
  (table) => [primaryKey({ columns: [table.sourceId, table.key] })],
);

/** What only ingest loads: where its reader stopped and in what state, and its `StoredResponses`. */
export const readings = sqliteTable("readings", {
  sourceId: sourceId().primaryKey(),
  keys: blob("keys", { mode: "buffer" }),
  progress: text("progress"),
  responses: text("responses"),
});

/** A cache of `readings.responses`, so that a report never loads every response. */
export const summaries = sqliteTable("summaries", {
  sourceId: sourceId().primaryKey(),
  /** How many of its responses other sources hold too. */
  sharedCount: integer("shared_count").notNull(),
  summary: text("summary").notNull(),
});

/** A cache of what commands printed. Every write empties it. */
export const printouts = sqliteTable("printouts", {
  /** All but the store that decides the text: the build, the options and the config. */
  key: text("key").primaryKey(),
  text: text("text").notNull(),
});

/** Working folders seen in records: where discovery looks for workspaces and repositories. */
export const folders = sqliteTable("folders", { path: text("path").primaryKey() });

export const decisionId = (decision: Decision): string =>
  shortHashOf(JSON.stringify(decision, Object.keys(decision).sort()));

export const decisions = sqliteTable("decisions", {
  /** A hash of the body, so that importing a decision twice adds it once. */
  id: text("id").primaryKey(),
  body: text("body", { mode: "json" }).$type<Decision>().notNull(),
});

export const tombstones = sqliteTable("tombstones", {
  id: integer("id").primaryKey(),
  body: text("body", { mode: "json" }).$type<Tombstone>().notNull(),
});
