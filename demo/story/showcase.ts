// A small team in which every proposal status, every kind of escape and a few routing faults occur.

import type { Ruling } from "../../lib/model";
import { DAY } from "../../lib/util";
import type { Random } from "./random";
import { CLOSING, GROUPS, type Group, type Twist } from "./showcase-cast";
import { type Course, numbered, type PlannedItem, plainCourse, REPO, type Span, type Story, type Tier } from "./story";

const CHANGES = [
  "Paginate",
  "Cache",
  "Validate",
  "Translate",
  "Export",
  "Filter",
  "Archive",
  "Index",
  "Rate-limit",
  "Audit",
];

const SUBJECTS =
  `saved carts, order history, gift cards, discount codes, delivery slots, stock alerts, product reviews, wish lists,
  refund requests, shipping labels, tax rules, price lists, invoices, address books, search results, payment methods`.split(
    /,\s+/,
  );

/** 160 different titles, in a seeded order. */
export const titles = (random: Random): string[] =>
  random.shuffle(CHANGES.flatMap((change) => SUBJECTS.map((subject) => `${change} ${subject}`)));

const MINUTE = 60_000;

function courseOf(random: Random, tier: Tier, choices: Group["choices"], twist: Twist = {}): Course & Twist {
  const plain = plainCourse(random, tier);
  return {
    ...plain,
    // The other gates of a full item all run on its builder's model.
    gates: tier === "full" ? ["goal", ...plain.gates] : plain.gates,
    rounds: Math.min(plain.rounds, 1),
    confidence: random.pick(["high", "high", "medium", "medium", "low"] as const),
    lines: 8 + Math.round(random.logNormal({ light: 15, smart: 50, standard: 80, full: 200 }[tier], 0.6)),
    ...twist,
    choices: { ...choices, ...twist.choices },
  };
}

function recordedEscape({ id, startsAt }: PlannedItem): Ruling {
  const reason = "Support saw totals rounded twice. It was mended in the payment provider's settings.";
  const at = startsAt + 2 * DAY;
  return {
    kind: "ruling",
    action: "record",
    project: REPO,
    item: id,
    escape: "recorded-1",
    escapeKind: "recorded",
    at,
    reason,
  };
}

export const timeAt = ({ startsAt, endsAt }: Span, share: number): number =>
  Math.floor(startsAt + share * (endsAt - startsAt));

export function showcaseStory(random: Random, span: Span): Story {
  const grouped = GROUPS.flatMap(({ tier, count, during: [from, to], choices, twists }) =>
    Array.from({ length: count }, (_, index) => ({
      ...courseOf(random, tier, choices, twists?.[index]),
      startsAt: timeAt(span, from + ((to - from) * index) / (count - 1)),
    })),
  );
  const closing = CLOSING.map(([tier, twist], index) => ({
    ...courseOf(random, tier, {}, twist),
    startsAt: span.endsAt - (60 - 8 * index) * MINUTE,
  }));
  const names = titles(random);
  const items = [...grouped, ...closing]
    .sort((a, b) => a.startsAt - b.startsAt)
    .map((course, index) => ({ ...course, ...numbered(index), title: names[index] }));
  const marked = (mark: Twist["mark"]) => items.filter((item) => item.mark === mark);
  for (const item of marked("follow-up")) item.why = `${marked("cause")[0]?.id} missed guest checkouts.`;
  return {
    items,
    steps: { first: 6, later: 2 },
    ownAgents: ["builder"],
    rulings: marked("recorded").map(recordedEscape),
  };
}
