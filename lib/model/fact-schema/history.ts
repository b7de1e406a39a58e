// What git showed.
import * as z from "zod";
import { count, digest, located, name, some, time, word } from "./fields";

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
