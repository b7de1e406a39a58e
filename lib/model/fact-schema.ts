// What the store holds. Only a share file is validated against these at run time: readers are held to them by type,
// so that no command pays for loading zod.
import * as z from "zod";

const name = z.string().max(4096);
const time = z.number().min(0).max(4e12);
const count = z.number().int().nonnegative();
/** `hashOf` a text that is not kept. */
const digest = z.number();
const some = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).partial();

/** The name of a host, a framework or a marker. */
export const word = z.string().regex(/^[\w-]{1,64}$/);
export const verdictWord = z.enum(["PASS", "FIX", "ESCALATE"]);
export const itemStatus = z.enum(["merged", "done", "parked", "dropped", "open"]);
export const escapeKind = z.enum([
  "revert",
  "late-fix",
  "named-fix",
  "recorded",
  "same-lines",
  "follow-up",
  "unresolved-fix",
]);

/** As the record spells it: a provider's id, an alias or a family word. */
const rawSetting = some({ model: name, effort: name });
export const pullRequest = z.object({ number: count, repo: name.optional() });

/** What a text refers to, without the text. */
export const mentions = some({ names: z.array(digest), prs: z.array(count) });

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

/** A share file has no paths, so there each fact names its project outright. */
const located = some({ at: time, project: name }).shape;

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

/** How much of a repository's default branch was read. */
export const historyFact = z.object({
  kind: z.literal("history"),
  branch: name,
  tip: name,
  ...located,
  ...some({
    origin: name,
    /** Every name under which its pull requests may have been opened. */
    origins: z.array(name),
    shallow: z.boolean(),
    checkedFrom: time,
    /** Its last fetch, push or clone. Absent where it tracks no remote. */
    contactAt: time,
    /** Its folder has gone, or git can no longer read it. */
    isGone: z.boolean(),
  }).shape,
});

export const commitFact = z.object({
  kind: z.literal("commit"),
  sha: name,
  subject: name,
  ...located,
  at: time,
  ...some({
    /** The merge that brought it onto the default branch. Absent on a landing: a commit made on that branch itself. */
    landedBy: name,
    /** The merge inside a pull request that brought it in, as of a slice into an integration branch, or the one that was fast-forwarded over. */
    mergedBy: name,
    /** Rises from landing to landing. */
    position: z.number(),
    /** The default branch does not hold it now: it was rewritten away, or is on a local copy that has diverged. */
    isAside: z.boolean(),
    /** Its hashes before a rebase. */
    formerly: z.array(name),
    isMerge: z.boolean(),
    author: digest,
    authoredAt: time,
    /** What rulings know it by, where masking has changed its words. */
    digest: word,
    title: digest,
    pr: count,
    branch: name,
    items: z.array(name),
    isFix: z.boolean(),
    reverts: some({
      shas: z.array(name),
      prs: z.array(count),
      title: digest,
      ticket: name,
      branch: name,
      restores: z.boolean(),
    }),
    fixes: z.array(name),
    regresses: z.array(count),
    linesAdded: count,
    /** How many telling lines it added, code or not, and a sample of them. */
    lines: z.object({ count, sample: z.array(digest) }),
    /** The titles that a squash lists in its body, and how many after the first say that they answer a review. */
    squashed: z.array(digest),
    reviewAnswers: count,
    /** The code lines that a fix changed, and how many of them each commit wrote, `within` which merged branch. */
    blame: z.object({
      lines: count,
      by: z.array(
        z.object({
          sha: name,
          within: name.optional(),
          lines: count,
          places: z.array(name),
          sample: z.array(digest).optional(),
        }),
      ),
    }),
    /** A fix that was read in a shallow clone: who wrote lines up to this time is unknown. */
    blindUntil: time,
    /** Its lines could not be read, as in a partial clone. */
    unchecked: z.boolean(),
  }).shape,
});

export const fact = z.discriminatedUnion("kind", [
  sighting,
  verdictFact,
  itemFact,
  placeFact,
  tableFact,
  settingsFact,
  historyFact,
  commitFact,
]);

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
