import { describe, expect, test } from "vitest";
import { NO_FILTER } from "../../../lib/model";
import { compareWithinSeat } from "../../../lib/reports/compare/comparison";
import { shareOutCost, stepToItems } from "../../../lib/reports/outcomes/linkage";
import { proposalJson } from "../../../lib/reports/rule/json";
import { makeProposals } from "../../../lib/reports/rule/proposals";
import { explainProposal } from "../../../lib/reports/rule/wording";
import { answerComparison } from "../../../lib/reports/trials/compare-answer";
import { suggestTrials } from "../../../lib/reports/trials/trials";
import { inventedTeam, project, propose, setting, times } from "../../support/invented-team";

const session = (on, lines, cost = 1, more = {}) => ({ seat: "session", framework: "plain", on, lines, cost, ...more });
const opus = times(20, session("opus", 100, 3));
const first = (stories) => proposalJson(propose(stories)[0]);

function compare(team, options = {}) {
  const { sentences, notes } = answerComparison(
    team,
    compareWithinSeat(team, { ...NO_FILTER, seat: "session" }, options),
  );
  return [...sentences, ...notes].join(" ");
}

/** Gives each item a reviewer's first look, and one more for each of its rounds. */
function review(team, termsOf) {
  for (const item of team.items) {
    const { rounds, cost, effort = "high" } = termsOf(item.parts[0]);
    const gate = { ...item.parts[0], seat: "reviewer", role: "gate", isSession: false, effort, cost, tokens: {} };
    for (let look = 0; look <= rounds; look++) {
      const at = item.at + look * 1000;
      item.parts.push({ ...gate, at, end: at, usage: [{ at, cost, requests: 1, tokens: {} }] });
    }
    item.rounds = times(rounds, { kind: "gate", at: item.at, verdicts: [] });
    item.fixRounds = rounds;
  }
  return team;
}

describe("sessions with no recorded effort", () => {
  test("are proposed by model alone, from the most used model", () => {
    const json = first([opus, times(10, session("sonnet", 100))]);
    expect(json).toMatchObject({ from: setting("opus"), to: setting("sonnet"), status: "ready", savingPerItem: 2 });
    expect(json.caveats.join()).toContain("by model alone");
  });

  test("are never held against a recorded effort, and more of them are not asked for", () => {
    const json = first([times(20, session("opus high", 100)), times(10, session("sonnet", 100))]);
    expect(json).toMatchObject({ status: "collecting", merged: 0, byModelAlone: false });
    expect(json.reason).toContain("No effort was recorded");
    expect(json.reason).not.toContain("more");
  });

  test("step up by model, since any effort could be a step down", () => {
    expect(first(times(10, session("sonnet", 100, 1, { escape: "confirmed" }))).to).toEqual({
      model: "opus",
      effort: null,
    });
  });

  test("get a trial, with the command that starts it and nothing for a brief", () => {
    const team = inventedTeam([opus, session("opus", 100, 1, { seat: "Plan", role: "other" })]);
    expect(suggestTrials(team, NO_FILTER).flatMap(({ lines }) => lines.map(({ text }) => text))).toEqual([
      "claude --model claude-sonnet-5-5",
    ]);
  });
});

describe("small change", () => {
  const direct = { direct: { sessionId: "one" } };

  test("does not make up the ten", () => {
    const json = first([opus, session("sonnet", 0, 1, direct), times(9, session("sonnet", 100, 1, direct))]);
    expect(json.merged).toBe(2);
    expect(json.leftOut.map(({ reason }) => reason)).toEqual(["no-code", ...times(7, "same-session")]);
  });

  test("still blocks with its escape", () => {
    const escaped = session("sonnet", 0, 1, { escape: "confirmed" });
    expect(first([opus, times(10, session("sonnet", 100)), escaped]).status).toBe("blocked");
  });
});

describe("size", () => {
  const table = [times(10, session("opus", 50, 1)), times(10, session("opus", 301, 9))];

  test("stands in for tiers, and no saving is claimed on a size that was not tried", () => {
    const stories = [...table, times(10, session("sonnet", 10, 0.5))];
    expect(first(stories)).toMatchObject({
      status: "collecting",
      merged: 10,
      savingPerItem: 0.25,
      sizeNeeded: "large",
    });
    expect(explainProposal(propose(stories)[0]).join(" ")).toContain("No saving is claimed on items of over 300");
  });

  test("shows a setting to be dearer that only looks cheap on small tasks", () => {
    const stories = [...table, times(18, session("sonnet", 10, 1.5)), session("sonnet", 400, 10)];
    expect(first(stories)).toMatchObject({ status: "no-saving", savingPerItem: -0.75 });
    expect(compare(inventedTeam(stories))).toContain("($5.75 against $5.00)");
  });

  test("leaves nothing to compare where the two have none in common", () => {
    expect(compare(inventedTeam([opus, times(10, session("sonnet", 10))]))).toContain("no items of like size");
  });
});

describe("reviews", () => {
  const team = (termsOf) => review(inventedTeam([opus, times(10, session("sonnet", 100))]), termsOf);
  const isLower = ({ model }) => model.includes("sonnet");
  const savingOf = (some) => proposalJson(makeProposals(some, { ...NO_FILTER, seat: "session" })[0]);

  test("of extra fix rounds come off a builder's saving", () => {
    const json = savingOf(team((builder) => ({ rounds: isLower(builder) ? 2 : 1, cost: 0.5 })));
    expect(json).toMatchObject({ savingPerItem: 1.5, reviewCostPerItem: 0.5 });
  });

  test("on a cheaper setting are no saving of the builder's", () => {
    const some = team((builder) => (isLower(builder) ? { rounds: 0, cost: 1, effort: "low" } : { rounds: 0, cost: 9 }));
    expect(savingOf(some).savingPerItem).toBe(2);
    expect(compare(some)).toContain("cost less per completed item ($1.00 against $3.00)");
  });
});

test("projects are compared one at a time, unless the reader pools them", () => {
  const team = inventedTeam([opus, times(10, session("sonnet", 100, 1, { project: project("acme/blog") }))]);
  expect(compareWithinSeat(team, NO_FILTER).sides).toHaveLength(1);
  expect(compareWithinSeat(team, NO_FILTER, { poolProjects: true }).projectsDiffer).toBe(true);
});

test("a candidate whose repository was not read says so", () => {
  const open = (on) => session(on, null, 1, { status: "open" });
  expect(first([times(5, open("opus")), open("sonnet")]).reason).toContain("No repository was read");
});

test("every dollar has its reason, and someone who builds in sessions is not told of briefs", () => {
  const shop = { ...project(), histories: [{}] };
  const team = inventedTeam([
    session("opus", 100, 8, { project: shop, launch: { work: [{ did: "edit" }] } }),
    session("opus", null, 4, { project: shop, status: "open" }),
    session("opus", null, 2, { status: "open" }),
  ]);
  const loose = (key, more) => ({ ...team.parts[0], key, itemId: null, work: [], ...more });
  team.parts.push(
    loose("edited", { cost: 1.5, work: [{ did: "edit" }] }),
    loose("read", { cost: 1 }),
    loose("looked", { cost: 0.5, seat: "Explore", isSession: false, role: "other" }),
    loose("gone", { cost: null }),
  );
  const shares = shareOutCost(team, NO_FILTER);
  expect(shares.map(({ key, cost }) => `${key} ${cost}`).join()).toBe(
    "merged 8,open 4,no-repository 2,uncommitted 1.5,reading 1,subagents 0.5,no-transcript null",
  );
  expect(JSON.stringify([shares, stepToItems(team)])).not.toContain("brief");
});
