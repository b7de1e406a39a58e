import type { Random } from "./random";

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
