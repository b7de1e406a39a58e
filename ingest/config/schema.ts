import * as z from "zod/mini";
import { EFFORTS } from "../../lib/model";

const LONGEST_PATTERN = 200;
/** A group with a repeat or a choice inside it, itself repeated, can take exponential time. */
const MAY_BACKTRACK = /[*+}|][^()]*\)+[*+{]/;

const text = (what: string) =>
  z.string(`must be ${what}, in quotes`).check(z.trim(), z.minLength(1, `must be ${what}`));
const words = (what: string) => z.optional(z.array(text(what).check(z.toLowerCase()), "must be a list"));
const whole = (least: number) =>
  z.optional(z.int("must be a whole number").check(z.gte(least, `must be ${least} or more`)));
const price = z.number("must be dollars per million tokens").check(z.gte(0, "must not be negative"));
const section = <Shape extends z.core.$ZodShape>(shape: Shape) => z.strictObject(shape, "must be a table");
const named = <Value extends z.core.SomeType>(value: Value) =>
  z.optional(z.record(z.string(), value, "must be a table"));

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}

const zone = text("a time zone").check(
  z.refine(
    (name) => succeeds(() => new Intl.DateTimeFormat("en", { timeZone: name })),
    "must be a time zone, such as Europe/Lisbon",
  ),
);

const pattern = text("a regular expression").check(
  z.maxLength(LONGEST_PATTERN, `must be at most ${LONGEST_PATTERN} characters`),
  z.refine((source) => succeeds(() => new RegExp(source)), "must be a regular expression"),
  z.refine((source) => !MAY_BACKTRACK.test(source), "must not repeat a group that holds a repeat or a choice"),
);

const setting = text("a model and an effort").check(
  z.toLowerCase(),
  z.regex(
    new RegExp(`^\\S+(?:\\s+(?:${EFFORTS.join("|")}))?$`),
    'must be a model and an effort, such as "opus medium"',
  ),
);

export const configFile = section({
  timezone: z.optional(zone),
  builders: words("a seat's name"),
  gates: words("a seat's name"),
  item_pattern: z.optional(pattern),
  verdicts: z.optional(section({ pass: words("a phrase"), fix: words("a phrase"), escalate: words("a phrase") })),
  table: named(setting),
  aliases: named(text("a model id")),
  prices: named(
    section({
      input: price,
      output: price,
      cache_read: z.optional(price),
      cache_write_5m: z.optional(price),
      cache_write_1h: z.optional(price),
    }),
  ),
  rule: z.optional(section({ merged_items: whole(1), window_days: whole(1), min_age_days: whole(0) })),
});

export type ConfigFile = z.infer<typeof configFile>;
