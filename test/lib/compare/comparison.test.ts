import { expect, test } from "vitest";
import { parseFilter } from "../../../lib/model";
import { compareWithinSeat } from "../../../lib/reports/compare/comparison";
import { choosePair } from "../../../lib/reports/compare/head-to-head";
import { leadingMeasure } from "../../../lib/reports/compare/measure";
import { outcomeRows } from "../../../lib/reports/outcomes/rows";
import { answerComparison } from "../../../lib/reports/trials/compare-answer";
import { inventedTeam, times } from "../../support/invented-team";

function compare(team, input = {}, options = {}) {
  const comparison = compareWithinSeat(team, parseFilter(input, team), options);
  const { contrasts, sentences, notes } = answerComparison(team, comparison);
  const verdicts = Object.fromEntries(contrasts.map(({ metric, verdict }) => [metric, verdict]));
  return { ...comparison, verdicts, notes, answer: sentences };
}

/** Items that cost from 0.9 to 1.1 times `cost`, and `cost` on average. */
const around = (cost, count, story) =>
  Array.from({ length: count }, (_, index) => ({ ...story, cost: cost * (0.9 + (0.2 * index) / (count - 1)) }));

test("a gap is told where the interval of the difference excludes zero, and makes no winner", () => {
  const { verdicts, answer } = compare(
    inventedTeam([around(1, 10, { on: "opus low" }), around(2, 10, { on: "opus high" })]),
  );
  expect(verdicts).toMatchObject({ whole: "cost less", fixRounds: "no clear difference yet" });
  expect(answer[0]).toMatch(/^No winner without a trial/);
  expect(answer[1]).toBe(
    "Against those on opus-5-5 high, the items on opus-5-5 low cost less per completed item ($1.00 against $2.00).",
  );
});

test("a small gap, or any gap on four items, is no clear difference", () => {
  for (const low of [around(1.98, 10, { on: "opus low" }), around(0.1, 4, { on: "opus low" })]) {
    const { verdicts, answer } = compare(inventedTeam([low, around(2, 10, { on: "opus high" })]));
    expect(verdicts.own).toBe("no clear difference yet");
    expect(answer[0]).toMatch(low.length < 5 ? /^Too few items to tell/ : /^No clear difference yet between/);
  }
});

test("a cheap builder whose gates work twice is not cheap", () => {
  const team = inventedTeam([around(1, 10, { on: "opus low" }), around(2, 10, { on: "opus high" })]);
  for (const { parts } of team.items) {
    parts.push({
      ...parts[0],
      seat: "sentinel-arch",
      role: "gate",
      effort: "high",
      cost: parts[0].effort === "low" ? 6 : 3,
    });
  }
  const { verdicts, answer } = compare(team, { seat: "builder" });
  expect(verdicts).toMatchObject({ own: "cost less", whole: "cost more" });
  expect(answer[1]).toContain("cost more per completed item ($7.00 against $5.00)");
  expect(answer.at(-1)).toBe(
    "In the seat alone, the items on opus-5-5 low cost less per completed item ($1.00 against $2.00).",
  );
});

test("a side has the figures of its outcome row, with abandoned work in the cost and open work left out", () => {
  const on = "opus low";
  const team = inventedTeam([
    times(3, { on, cost: 2 }),
    { on, cost: 3, status: "dropped" },
    { on, cost: 50, status: "open" },
  ]);
  const [side] = compare(team).sides;
  expect(side.own.value).toBe(3);
  expect(outcomeRows(team, parseFilter({}, team))[0]).toMatchObject({ ...side.outcomes, costPerCompletedItem: 3 });
});

test("an escape rate needs every merge checked", () => {
  const checked = [times(9, { on: "opus low" }), { on: "opus low", escape: "confirmed" }];
  const { value, interval } = compare(inventedTeam(checked)).sides[0].escapeRate;
  expect([value, interval.low, interval.high].map((rate) => rate.toFixed(4))).toEqual(["0.1000", "0.0025", "0.4450"]);
  expect(compare(inventedTeam([...checked, { on: "opus low", unchecked: true }])).sides[0].escapeRate).toBeNull();
});

test("it keeps to one tier unless asked, and warns where pooled settings had different work", () => {
  const light = [times(6, { on: "opus low", tier: "light" }), times(2, { on: "opus high", tier: "light" })];
  const uneven = inventedTeam([...light, times(20, { on: "opus high", tier: "full" })]);
  expect(compare(uneven)).toMatchObject({ tier: "light", tiers: ["light", "full"], mixDiffers: false });
  expect(compare(uneven, {}, { poolTiers: true })).toMatchObject({ tier: null, mixDiffers: true });
  const even = inventedTeam([...light, times(3, { on: "opus low", tier: "full" }), { on: "opus high", tier: "full" }]);
  expect(compare(even, {}, { poolTiers: true }).mixDiffers).toBe(false);
});

test("the pair is the one asked for, else the two largest sides, and never a setting against itself", () => {
  const { sides } = compare(
    inventedTeam([times(2, { on: "opus low" }), { on: "opus medium" }, times(3, { on: "opus high" })]),
  );
  const efforts = (...keys) => choosePair(sides, ...keys).map(({ setting }) => setting.effort);
  expect(efforts()).toEqual(["low", "high"]);
  expect(efforts(sides[1].key)).toEqual(["medium", "high"]);
  expect(efforts(sides[2].key, sides[2].key)).toEqual(["high", "low"]);
});

test("one priced item does not hide ten that only the ledger counted", () => {
  const [priced, ledger] = [
    { cost: 1, tokens: 9, ledgerTokens: 5 },
    { cost: null, tokens: null, ledgerTokens: 5 },
  ];
  expect(leadingMeasure([priced, ...times(10, ledger)])).toBe("ledgerTokens");
  expect(leadingMeasure([priced, ledger])).toBe("cost");
  expect(leadingMeasure([])).toBeNull();
});
