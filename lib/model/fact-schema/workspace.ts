// What a project's own files say: its ledger, its plans, its routing table and its settings.
import * as z from "zod";
import { count, itemStatus, located, mentions, name, pullRequest, some, time, verdictWord, word } from "./fields";

export const verdictFact = z.object({
  kind: z.literal("verdict"),
  via: z.enum(["ledger", "repair-loop"]),
  item: name,
  verdict: verdictWord,
  ...located,
  ...some({
    seat: name,
    agent: name,
    session: name,
    head: name,
    pr: pullRequest,
    blocking: count,
    confidence: name,
    order: count,
    maxReviews: count,
  }).shape,
});

/** A ledger's event, or a plan's entry as last read. */
export const itemFact = z.object({
  kind: z.literal("item"),
  via: z.enum(["ledger", "plan", "task", "phase"]),
  id: name,
  ...located,
  ...some({
    order: count,
    added: z.boolean(),
    status: itemStatus,
    tier: name,
    title: name,
    repo: name,
    prs: z.array(pullRequest),
    commits: z.array(name),
    why: mentions,
    escalations: count,
  }).shape,
});

/** A workspace or repository: what ties launches, records and history into a project. */
export const placeFact = z.object({
  kind: z.literal("place"),
  ...located,
  ...some({
    origins: z.array(name),
    /** Those of `origins` that its remotes no longer name. */
    formerOrigins: z.array(name),
    /** With the symbolic links through which agents worked in it. */
    worktrees: z.array(name),
    /** Another repository has had its folder since. */
    leftAt: time,
  }).shape,
});

export const tableRowFact = z.object({
  seat: name,
  ...some({ tier: name, model: name, effort: name, file: name, maxTurns: count, hasTools: z.boolean() }).shape,
});

/** When its files last changed here. It orders versions, since a restored file keeps its old `at`. */
const changedAt = time.optional();
/** The folder below the workspace's top that holds the files, with forward slashes. */
const within = name.optional();

/** One version of a routing table, in force from `at`. */
export const tableFact = z.object({
  kind: z.literal("table"),
  /** The host whose agent files these are, or the framework whose own rows. */
  form: word,
  rows: z.array(tableRowFact),
  /** Relative to the workspace, where one file holds all rows. */
  file: name.optional(),
  within,
  changedAt,
  ...located,
  /** It is in the user's home, and holds in every project with no row of its own. */
  personal: z.boolean().optional(),
});

/** One version of one of a host's settings files: only the keys that bear on routing. */
export const settingsFact = z.object({
  kind: z.literal("settings"),
  host: word,
  values: z.record(name, z.union([name, z.number(), z.boolean()])),
  within,
  /** The file is the user's own for this project, or the one in their home. Neither is ever shared. */
  local: z.boolean().optional(),
  personal: z.boolean().optional(),
  changedAt,
  ...located,
});
