// The values that several kinds of fact hold.
import * as z from "zod";

export const name = z.string().max(4096);
export const time = z.number().min(0).max(4e12);
export const count = z.number().int().nonnegative();
/** `hashOf` a text that is not kept. */
export const digest = z.number();
export const some = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).partial();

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
export const rawSetting = some({ model: name, effort: name });
export const pullRequest = z.object({ number: count, repo: name.optional() });

/** What a text refers to, without the text. */
export const mentions = some({ names: z.array(digest), prs: z.array(count) });

/** A share file has no paths, so there each fact names its project outright. */
export const located = some({ at: time, project: name }).shape;
