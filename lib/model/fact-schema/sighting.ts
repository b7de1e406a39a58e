// What a transcript, a hook log or a ledger saw of a launch.
import * as z from "zod";
import {
  count,
  digest,
  located,
  mentions,
  name,
  pullRequest,
  rawSetting,
  some,
  time,
  verdictWord,
  word,
} from "./fields";

export const brief = mentions.extend(
  some({
    item: name,
    /** What named the item, where it was not an `Item:` line. */
    marker: word,
    tier: name,
    asked: rawSetting,
    reason: name,
    branch: name,
    head: name,
    /** Joins a call to its agent where no id does. */
    digest,
    warmup: z.boolean(),
  }).shape,
);

export const report = some({
  item: name,
  marker: word,
  verdict: verdictWord,
  foundIn: z.enum(["json", "verdict-file", "verdict-line", "labelled-line", "first-line", "last-line"]),
  /** It has words, and no verdict could be read in them. */
  unread: z.boolean(),
  /** The word is a verdict only under this framework. */
  dialect: word,
  blocking: count,
  head: name,
  branch: name,
  pr: pullRequest,
  confidence: name,
});

export const run = some({ at: time, end: time, report });

/**
 * Something that an agent did or was told. A `prompt` opens a turn, and a `switch` says which branch it stands on from
 * then on. An `edit` is a span of edits on one branch, and a `commit` lasts from its call to its result.
 * A `gap` stands for the parts that a share or `forget` left out.
 */
export const work = z.object({
  did: z.enum([
    ...["prompt", "switch", "edit", "commit", "read-review"],
    ...["create-branch", "rename-branch", "push", "open-pr", "link-pr", "write-phases", "gap"],
  ] as const),
  ...some({
    at: time,
    end: time,
    branch: name,
    pr: pullRequest,
    plan: name,
    /** The name that a renamed branch had. */
    from: name,
    /** What a later prompt names. The first one's is the sighting's. */
    brief,
    /** The prompt pastes graded findings, or the commit's subject says that it answers a review. */
    followsReview: z.boolean(),
    /** A sample of the lines that the edits wrote. */
    lines: z.array(digest),
    sha: name,
    title: digest,
    amends: z.boolean(),
  }).shape,
});

const dollars = z.number().nonnegative();

/** What a client itself had counted when it exited, subagents included. A resume or a fork goes on from it. */
export const tally = z.object({
  models: z.array(
    z.object({
      model: name,
      tokens: z.object({ input: count, output: count, cacheRead: count, cacheWrite5m: count, cacheWrite1h: count }),
      ...some({ searches: count, cost: dollars }).shape,
    }),
  ),
  ...some({
    /** When the count began. Tallies that go on from one another share it. */
    since: time,
    /** The times of the session's lines before and after it. */
    at: time,
    resumedAt: time,
    /** The client did not know a model's price. */
    isGuess: z.boolean(),
  }).shape,
});

/** One record's view of one launch. `lib/derive/launches` joins them. */
export const sighting = z.object({
  kind: z.literal("sighting"),
  /** `copy`: its responses in another agent's file. `call`: what its parent asked. `label`: a note beside it. */
  via: z.enum(["transcript", "copy", "call", "label", "hook", "ledger"]),
  ...located,
  ...some({
    host: word,
    session: name,
    /** Absent from a call that no result has answered. */
    agent: name,
    isSession: z.boolean(),
    /** The agent type, with any plugin prefix. */
    type: name,
    end: time,
    cwd: name,
    origin: name,
    branch: name,
    description: name,
    /** Codex: the task path, which also joins a call to its agent within a session. */
    task: name,
    callId: name,
    parent: name,
    /** Its name within its team, which joins a teammate to its call where no id does. */
    teammate: digest,
    /** The agent that this one continues, where a resume gets a new id. */
    resumes: name,
    asked: rawSetting,
    /** The client chose the model, because the spawn named none. */
    modelNotNamed: z.boolean(),
    /** It was started as a copy of its parent's conversation. */
    forked: z.boolean(),
    ran: rawSetting,
    brief,
    runs: z.array(run),
    work: z.array(work),
    /** The host's transcripts hold no usage, so having no response does not mean zero. */
    unmetered: z.boolean(),
    /** Its usage at `at` includes these agents' turns that ended by then. */
    includes: z.array(z.object({ agent: name, at: time })),
    compactions: count,
    tallies: z.array(tally),
    /** It opens with copies of another agent's responses. */
    replays: z.boolean(),
    /** No brief, and nothing but one text response. */
    bare: z.boolean(),
    workflow: z.object({ run: name, name: name.optional(), label: name }),
    ledgerTokens: count,
    /** What a trial's coin gave it. */
    trial: z.object({ id: word, arm: z.enum(["table", "lower"]), unit: word }),
    hook: z.object({
      event: z.enum(["start", "stop", "handback", "failure"]),
      /** Several loggers may hold one event. Runs are counted within a logger. */
      logger: digest,
      /** Position in the log: the only clock of a bare payload. */
      order: count,
      ...some({ turn: name, repeat: z.boolean(), report }).shape,
    }),
  }).shape,
});
