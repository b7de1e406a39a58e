import { expect, test } from "vitest";
import { findTableRow } from "../../../lib/reports/routing/table";
import { formatSetting } from "../../../lib/text/format";
import { daysAgo, inventedTeam, times } from "../../support/invented-team";

function rowFor(story, { others = [], at = undefined, ...options } = {}) {
  const team = inventedTeam([{ on: "opus high", ...story }, ...others], options);
  return findTableRow(team, team.launches[0], at);
}
const prescribed = (story, options?) => formatSetting(rowFor(story, options).setting);
const row = (seat, model, effort, tier?) => ({ seat, model, effort, tier });
const plain = { framework: "plain", seat: "reviewer" };

test.each([
  [{ tier: "smart" }, "opus medium"],
  [{ tier: null }, "opus medium"],
  [{ tier: "light" }, "sonnet medium"],
  [{ seat: "sentinel-security", tier: "full" }, "opus xhigh"],
  [{ seat: "sentinel-security", tier: "full", host: "codex" }, "gpt-6.1-sol xhigh"],
  [{ seat: "Explore" }, "haiku low"],
  [{ framework: "harness", seat: "reviewer" }, "sonnet-5 xhigh"],
  [{ framework: "harness", seat: "worker", host: "codex" }, "gpt-5.6-luna max"],
  [{ framework: "anti-hall", seat: "auditor" }, "opus high"],
  [{ framework: "atlas", seat: "implementer" }, "sonnet medium"],
])("the default for %j is %s", (story, words) => {
  expect(prescribed(story)).toBe(words);
});

test("WUWEI takes a role and tier before a role, and an own row replaces the condition", () => {
  const tables = [{ form: "wuwei", rows: [row("builder", "haiku", "low", "standard"), row("builder", "opus", "low")] }];
  const all = ["standard", "smart", "full"].map((tier) => prescribed({ tier }, { tables }));
  expect(all).toEqual(["haiku low", "opus low", "opus low"]);
  expect(rowFor({}, { tables }).conditions).toEqual([]);
  expect(rowFor({}).conditions).toHaveLength(1);
});

test("the config comes before a project's agent file, and that before a personal one", () => {
  const personal = { form: "claude", personal: true, rows: [row("reviewer", "haiku", "low")] };
  const tables = [personal, { form: "claude", rows: [row("reviewer", "sonnet", "high")] }];
  expect(rowFor(plain, { tables: [personal] })).toMatchObject({ origin: "personal", setting: { model: "haiku" } });
  expect(prescribed(plain, { tables })).toBe("sonnet high");
  expect(prescribed(plain, { tables, config: { table: [row("reviewer", "opus", "max")] } })).toBe("opus max");
});

test("an agent file reaches neither another host nor a plugin's seat of that name", () => {
  const tables = [{ form: "claude", rows: [row("reviewer", "sonnet", "high")] }];
  expect(rowFor({ ...plain, host: "codex" }, { tables }).origin).toBe("stand-in");
  expect(rowFor({ ...plain, type: "tools:reviewer" }, { tables }).origin).toBe("stand-in");
});

test("where nothing names a model, the window's most used setting stands in and prescribes nothing", () => {
  const others = [times(2, { ...plain, on: "opus low" }), times(5, { ...plain, on: "opus max", ago: 200 })];
  for (const tables of [[], [{ form: "claude", rows: [row("reviewer", "inherit")] }]]) {
    expect(rowFor(plain, { others, tables })).toMatchObject({
      origin: "stand-in",
      setting: { model: null, effort: null },
      standIn: { model: "claude-opus-5-5", effort: "low" },
    });
  }
});

test("each version holds from its date, and a restored backup from when it was put back", () => {
  const version = (effort, at, changedAt = at) => ({
    form: "claude",
    rows: [row("reviewer", "opus", effort)],
    at,
    changedAt,
  });
  const tables = [version("high", daysAgo(30)), version("high", daysAgo(30), daysAgo(5)), version("low", daysAgo(10))];
  const efforts = [20, 7, 2].map((days) => rowFor(plain, { tables, at: daysAgo(days) }).setting.effort);
  expect(efforts).toEqual(["high", "low", "high"]);
});

test("before the first version seen, a row is known only if it was the most used setting then", () => {
  const options = {
    tables: [{ form: "claude", rows: [row("reviewer", "opus", "high")], at: daysAgo(1) }],
    at: daysAgo(20),
  };
  const others = [times(2, { ...plain, on: "sonnet low" })];
  expect(rowFor(plain, options).isKnown).toBe(true);
  expect(rowFor(plain, { ...options, others }).isKnown).toBe(false);
  expect(rowFor(plain, { ...options, others, at: daysAgo(0) }).isKnown).toBe(true);
});
