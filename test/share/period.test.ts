import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../db/store";
import { NO_FILTER } from "../../lib/model";
import { makeProposals } from "../../lib/reports/rule/proposals";
import { Shop } from "../support/shop";
import { Machine } from "./support";

const PERIOD = { since: "2026-11-10", until: "2026-11-12" };

/** Ten clean merges on the lower setting in the period, and on `day` one more on `setting`. */
async function senderWith(day, setting, options = { escapes: 1 }) {
  const shop = new Shop();
  const odd = () => shop.day(day).merged(1, "builder", "standard", setting, options);
  if (day < 10) odd();
  shop.day(10).merged(10, "builder", "standard", "sonnet medium");
  if (day > 10) odd();
  await shop.team();
  return new Machine(openStore(join(shop.folder, "store.db")));
}

function received(sender) {
  const teammate = new Machine();
  teammate.import(sender.share(PERIOD));
  const { team } = teammate;
  return { items: team.items.length, status: makeProposals(team, NO_FILTER)[0].status };
}

test.each([2, 20])("an escape of day %i that blocks the period's setting goes along", async (day) => {
  expect(received(await senderWith(day, "sonnet medium"))).toEqual({ items: 11, status: "blocked" });
});

test("an escape of another setting, outside the period, stays behind", async () => {
  expect(received(await senderWith(2, "opus medium"))).toEqual({ items: 10, status: "ready" });
});

test("an earlier item goes along where its escape shows in the period", async () => {
  const sender = await senderWith(2, "opus medium", { escapes: 0 });
  sender.rule({ action: "record", item: "item-1" }, Date.UTC(2026, 10, 11, 12));
  expect(received(sender)).toEqual({ items: 11, status: "ready" });
});
