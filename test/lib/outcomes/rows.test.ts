import { expect, test } from "vitest";
import { parseFilter } from "../../../lib/model";
import { outcomeRows, sumTotals } from "../../../lib/reports/outcomes/rows";
import { briefly, folderOf, ledgerFile, OPUS, SESSION, SONNET } from "../../support/claude";
import { teamFrom } from "../../support/seatwise";

const NEXT_DAY = 24 * 60;
const spend = (model, output_tokens) => ({ model, usage: { input_tokens: 0, output_tokens } });
const ends = (at, id, kind = "done") => [at, `item.${kind}`, { id, reason: "finished" }];

async function rowsOf(files, rows, filter = {}) {
  const team = await teamFrom({ claude: folderOf(...files), workspace: folderOf(ledgerFile(rows)) });
  const parsed = parseFilter(filter, team);
  return { rows: outcomeRows(team, parsed).filter(({ seat }) => seat === "builder"), totals: sumTotals(team, parsed) };
}

const RESCUED = [
  briefly("b1", "builder", 0, "Item: cart", "Done", spend(SONNET, 1000)),
  briefly("g1", "reviewer", 2, "Item: cart", "Verdict: FIX"),
  briefly("b2", "builder", NEXT_DAY, "Item: cart", "Done", spend(OPUS, 4000)),
];

test("a rescue and abandoned work stay with the setting that began them, and open work is left out", async () => {
  const files = [
    ...RESCUED,
    briefly("b3", "builder", 5, "Item: tax", "Done", spend(SONNET, 500)),
    briefly("b4", "builder", 7, "Item: open", "Done", spend(SONNET, 70)),
  ];
  const { rows } = await rowsOf(files, [ends(NEXT_DAY + 5, "cart"), ends(9, "tax", "dropped")]);
  expect(rows).toMatchObject([
    {
      model: SONNET,
      launches: 3,
      tokens: { output: 1570 },
      items: 3,
      completed: 1,
      fixRounds: 1,
      fixRoundsPerItem: 1,
      blockingFindings: null,
      tokensPerCompletedItem: 5500,
    },
    {
      model: OPUS,
      launches: 1,
      tokens: { output: 4000 },
      items: 0,
      fixRounds: null,
      tokensPerCompletedItem: null,
      escapes: null,
    },
  ]);
});

test("an item on which a launch lacks tokens is left out of both sides", async () => {
  const unseen = [
    3,
    "seat.started",
    { role: "builder", agent: "gone", session: SESSION, item: "tax", model: SONNET, effort: "high" },
  ];
  const files = [
    briefly("b1", "builder", 0, "Item: cart", "Done", spend(SONNET, 1000)),
    briefly("b2", "builder", 1, "Item: tax", "Done", spend(SONNET, 9)),
  ];
  const { rows } = await rowsOf(files, [unseen, ends(9, "cart"), ends(9, "tax")]);
  expect(rows).toMatchObject([
    { launches: 3, unmeasuredLaunches: 1, completed: 2, tokensPerCompletedItem: 1000, coverage: { tokens: 1 } },
  ]);
});

test("an item that was reviewed before any builder ran is in no builder row", async () => {
  const { rows } = await rowsOf(RESCUED.slice(1), [ends(NEXT_DAY + 5, "cart")]);
  expect(rows).toMatchObject([{ launches: 1, items: 0, fixRounds: null }]);
});

test("in a period, an item counts on the day it finished, and tokens on the day they were spent", async () => {
  const on = (day, tz = "UTC") => rowsOf(RESCUED, [ends(NEXT_DAY + 5, "cart")], { since: day, until: day, tz });
  expect((await on("2026-12-01")).rows).toMatchObject([{ model: SONNET, tokens: { output: 1000 }, items: 0 }]);
  expect((await on("2026/12/2")).rows).toMatchObject([
    { model: SONNET, launches: 0, tokens: null, items: 1, fixRounds: 1, tokensPerCompletedItem: 5000 },
    { model: OPUS, launches: 1, items: 0 },
  ]);
  expect((await on("2026-11-30", "Pacific/Honolulu")).totals.launches).toBe(2);
});
