import fc from "fast-check";
import { expect, test } from "vitest";
import { budgetJson } from "../../../lib/reports/audit/json";
import { measureBudget, suggestCap } from "../../../lib/reports/budget/budget";
import { agentFile, logLaunch, Shop } from "../../support/shop";

const contexts = (...sizes) => ({ turns: sizes.map((input) => ({ input })) });
const budget = async (shop, filter = {}) => budgetJson(await shop.read(measureBudget, filter));
const advised = [{ type: "advisor_message", model: "claude-opus-5-5", input_tokens: 9000, output_tokens: 1 }];

// The builders' contexts are 100 | 300 400 | 200 500 1100 | 400 600 700 1101: 10 turns and 5,401 in all.
const shop = () =>
  new Shop()
    .save(".claude/settings.json", '{"autoCompactWindow": 1000}')
    .save(".claude/agents/builder.md", agentFile("builder", "maxTurns: 3"))
    .launch("one", "builder", "opus high", { turns: [{ input: 100, output: 7777, iterations: advised }] })
    .launch("two", "builder", "opus high", {
      turns: [
        { input: 50, write: 250 },
        { input: 20, read: 300, write: 80 },
      ],
    })
    .launch("at-limits", "builder", "opus high", contexts(200, 500, 1100))
    .launch("over-limits", "builder", "opus high", contexts(400, 600))
    .resume("over-limits", { turns: [{ read: 700 }, { input: 1101 }] })
    .launch("look", "scout", "haiku low", contexts(999, 1000))
    .launch("glance", "scout", "haiku low", contexts(50));

test("each figure of a seat", async () => {
  const { seats } = await budget(shop());
  expect(seats.map(({ seat }) => seat)).toEqual(["builder", "scout", "session"]);
  expect(seats[0]).toEqual({
    seat: "builder",
    launches: 4,
    medianTurns: 3,
    mostTurns: 4,
    processed: 5401,
    share: 5401 / 7450,
    contextPerTurn: 540,
    startContext: 300,
    cacheShare: 1000 / 5401,
    cap: 3,
    overCap: 1,
    overWindow: 1,
    suggestedCap: null,
  });
  expect(seats[1]).toMatchObject({ medianTurns: 2, contextPerTurn: 683, cap: null, overCap: null, overWindow: 0 });
});

test("the costliest are the five that processed most, of any seat", async () => {
  const { costliest } = await budget(shop());
  expect(costliest.map(({ agentId, processed }) => [agentId, processed])).toEqual([
    ["over-limits", 2801],
    ["look", 1999],
    ["at-limits", 1800],
    ["two", 700],
    ["one", 100],
  ]);
});

test("one seat's share is still of all seats", async () => {
  expect((await budget(shop(), { seat: "scout" })).seats).toMatchObject([{ seat: "scout", share: 2049 / 7450 }]);
});

test("a launch is held to the cap of its time", async () => {
  const lowered = shop();
  await lowered.team();
  lowered.day(9).save(".claude/agents/builder.md", agentFile("builder", "maxTurns: 1"));
  lowered.launch("later", "builder", "opus high", contexts(1, 1));
  expect((await budget(lowered)).seats[0]).toMatchObject({ cap: 1, overCap: 2 });
});

test("a ledger shows no turns", async () => {
  const logged = logLaunch(new Shop({ transcripts: false }), "a", "builder", "opus medium");
  expect(await budget(logged)).toEqual({ seats: [], costliest: [], unmeasuredLaunches: 1 });
});

test("the suggested cap is the far-out fence, and needs 20 launches", async () => {
  // Of 1 to 20 and one runaway, the quartiles are 6 and 16. The fence is 16 + 3 × 10 = 46.
  const turns = [...Array.from({ length: 20 }, (_, index) => index + 1), 51];
  const seat = new Shop();
  for (const count of turns) seat.launch(`of-${count}`, "builder", "opus high", contexts(...Array(count).fill(1)));
  expect((await budget(seat)).seats.map(({ suggestedCap }) => suggestedCap)).toEqual([{ turns: 50, stops: 1 }, null]);
  expect(suggestCap(turns.slice(2))).toBeNull();
  expect(suggestCap(Array(20).fill(30))).toEqual({ turns: 60, stops: 0 });
});

test("a suggested cap never stops more than a quarter of the launches", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 500 }), { minLength: 20, maxLength: 80 }), (turns) => {
      expect(suggestCap(turns).stops).toBeLessThanOrEqual(Math.ceil(turns.length / 4));
    }),
  );
});
