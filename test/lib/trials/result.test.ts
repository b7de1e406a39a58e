import { describe, expect, test } from "vitest";
import { trialList } from "../../../cli/terminal/trials";
import { NO_FILTER } from "../../../lib/model";
import { makeProposals } from "../../../lib/reports/rule/proposals";
import { listCaveats } from "../../../lib/reports/rule/wording";
import { judgeTrial, reasonToStop } from "../../../lib/reports/trials/result";
import { resultSentences } from "../../../lib/reports/trials/result-words";
import { DAY } from "../../../lib/util";
import { daysAgo, times } from "../../support/invented-team";
import { assigned, teamInTrial } from "../../support/invented-trial";

const judge = (team) => judgeTrial(team, team.trials[0]);
const wordsOn = (team) => resultSentences(judge(team), "UTC").join(" ");
const stopOf = (team, now = daysAgo(0)) => reasonToStop(team, team.trials[0], now)?.because;

/** Costs of half and one and a half times the mean, in turn. */
const arm = (name, count, mean = 1, more = {}) =>
  Array.from({ length: count }, (_, index) => assigned(name, { cost: mean * (index % 2 ? 0.5 : 1.5), ...more }));

describe("an arm", () => {
  test("keeps an item that the other arm's session finished, with all its cost", () => {
    const team = teamInTrial([assigned("lower", { on: ["opus low", "opus medium"], cost: 2 })]);
    team.parts[1].trial = team.launches[1].trial = { id: "t1", arm: "table", unit: "later" };
    const { arms, counted } = judge(team);
    expect(arms.lower).toMatchObject({ outcomes: { items: 1, merged: 1 }, costPerMergedItem: 4 });
    expect(arms.table).toMatchObject({ outcomes: { items: 0 }, costPerMergedItem: null });
    expect(counted.lower).toEqual([]);
  });

  test("keeps abandoned and open work, and what its agents spent on no item", () => {
    const team = teamInTrial(["merged", "dropped", "open"].map((status) => assigned("lower", { status })));
    const [first] = team.launches;
    const helper = { ...first, key: "helper", seat: "Explore", itemId: null, trial: null, parent: first, cost: 5 };
    team.parts.push(helper, { ...helper, key: "stranger", parent: null });
    expect(judge(team).arms.lower).toMatchObject({ itemsCost: 3, unlinkedCost: 5, costPerMergedItem: 8 });
  });

  test("does not take an item that was merged before the coin was thrown, nor its escape", () => {
    const team = teamInTrial([assigned("lower", { escape: "confirmed", launch: { at: daysAgo(1) } })]);
    expect(judge(team).arms.lower).toMatchObject({ items: [], unlinkedCost: 1 });
    expect(stopOf(team)).toBeUndefined();
  });

  test("keeps a launch that ran on something else, and says so", () => {
    const team = teamInTrial([assigned("lower"), assigned("lower", { on: "opus medium" })]);
    expect(judge(team)).toMatchObject({
      arms: { lower: { outcomes: { merged: 2 } } },
      counted: { lower: [{ id: "I-0" }] },
    });
    expect(wordsOn(team)).toContain("1 of 2 launches did not run the assigned setting");
  });
});

describe("the decision", () => {
  test("names the cheaper arm, with its interval", () => {
    expect(wordsOn(teamInTrial([arm("table", 30, 4), arm("lower", 30, 1)]))).toMatch(
      /^opus-5-5 low is cheaper than opus-5-5 medium\. .*\$1\.00 .*\$4\.00 .*75% less, and anywhere from \d\d% less to \d\d% less/,
    );
    expect(wordsOn(teamInTrial([arm("table", 30, 1), arm("lower", 30, 4)]))).toMatch(/^Keep opus-5-5 medium/);
  });

  test("says how many more items would settle it, at the pace of 40 in 10 days", () => {
    const team = teamInTrial([arm("table", 20), arm("lower", 20, 0.8)]);
    const { verdict, toDecide } = judge(team);
    expect(verdict).toBe("unclear");
    expect(toDecide.days).toBe(Math.ceil(toDecide.items / 4));
    expect(wordsOn(team)).toMatch(/about \d+ more items would decide it: \d+ days at today's pace/);
  });

  test("counts the items of one session as one toss", () => {
    const team = teamInTrial([arm("table", 30, 4, { unit: "one" }), arm("lower", 30, 1, { unit: "two" })]);
    expect(judge(team).verdict).toBe("too-few");
  });

  test("never takes an unpriced item as free, or an unchecked one as clean", () => {
    const unpriced = (count) =>
      teamInTrial([arm("table", 20), arm("lower", 20), arm("lower", count, 1, { cost: null })]);
    expect(judge(unpriced(2)).arms.lower.costPerMergedItem).toBe(1);
    expect(wordsOn(unpriced(2))).toContain("leave out 2 of 42");
    expect(judge(unpriced(10))).toMatchObject({ verdict: "unmeasured", cost: null });
    const unchecked = judge(teamInTrial([arm("table", 6), arm("lower", 6, 1, { unchecked: true })]));
    expect(unchecked).toMatchObject({ escapes: null, arms: { lower: { outcomes: { escapes: null } } } });
  });

  test("puts an escape before any saving", () => {
    const team = teamInTrial([
      arm("table", 30, 4),
      arm("lower", 30),
      assigned("lower", { id: "X", escape: "confirmed" }),
    ]);
    expect(wordsOn(team)).toMatch(/^Keep opus-5-5 medium: .* confirmed escape, on X\./);
  });
});

describe("a trial stops", () => {
  test("at a confirmed escape on the lower arm, and at no other", () => {
    const after = (name, status) => stopOf(teamInTrial([assigned(name, { escape: status })]));
    expect(after("lower", "confirmed")).toContain("confirmed escape, on I-0");
    expect([after("lower", "suspected"), after("lower", "dismissed"), after("table", "confirmed")]).toEqual(
      times(3, undefined),
    );
  });

  test("once the rule counts enough merges in each arm", () => {
    const rescued = assigned("lower", { on: ["opus low", "opus high"] });
    expect(stopOf(teamInTrial([arm("table", 12), arm("lower", 9), rescued]))).toBeUndefined();
    expect(stopOf(teamInTrial([arm("table", 9), arm("lower", 12)]))).toBeUndefined();
    expect(stopOf(teamInTrial([arm("table", 10), arm("lower", 10)]))).toBe("each arm had 10 merged items");
  });

  test("on its 30th day, even when that is seen later", () => {
    const team = teamInTrial([]);
    expect(stopOf(team, daysAgo(-20) - 1)).toBeUndefined();
    expect(reasonToStop(team, team.trials[0], daysAgo(-90))).toEqual({
      at: team.trials[0].startedAt + 30 * DAY,
      because: "its 30 days were over",
    });
  });

  test("under --until-clear, only when the cost is decided or after 60 days", () => {
    const until = (cost) => teamInTrial([arm("table", 30), arm("lower", 30, cost)], { untilClear: true });
    expect([0.25, 0.9, 4].map((cost) => stopOf(until(cost), daysAgo(-30)))).toEqual([
      "the cost was decided",
      undefined,
      "the cost was decided",
    ]);
    expect(stopOf(until(0.9), daysAgo(-50))).toBe("its 60 days were over");
  });
});

test("the proposal says which of its items were assigned at random", () => {
  const caveats = (...stories) => listCaveats(makeProposals(teamInTrial(stories), NO_FILTER)[0]).join(" ");
  expect(caveats(arm("lower", 4))).toContain("All the items that count were assigned at random");
  expect(caveats(arm("lower", 4), { on: "opus low" })).toContain("4 of the items that count were assigned at random");
  expect(caveats({ on: "opus low" })).not.toContain("random");
});

test("the list has each arm's counts, as JSON and as a table", () => {
  const team = teamInTrial([arm("table", 2), assigned("lower"), assigned("lower", { status: "open" })]);
  expect(JSON.parse(trialList(team, NO_FILTER, true)[0])).toMatchObject([
    {
      id: "t1",
      project: "acme/shop",
      status: "running",
      stoppedBecause: null,
      arms: { table: { items: 2, merged: 2, escapes: 0 }, lower: { items: 2, merged: 1, escapes: 0 } },
    },
  ]);
  expect(trialList(team, NO_FILTER, false).at(-1)).toMatch(/lower +opus-5-5 low +2 +1 +1 of 10 +0 +0\.00 +\$2\.00/);
});
