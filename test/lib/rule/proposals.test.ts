import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exportProposals } from "../../../lib/export/export";
import { proposalJson } from "../../../lib/reports/rule/json";
import { explainProposal, titleOf } from "../../../lib/reports/rule/wording";
import { DEFAULT_CONFIG } from "../../support/config";
import { daysAgo, project, propose, setting, times } from "../../support/invented-team";

const trial = { on: "sonnet medium" };
const usual = { on: "opus medium", cost: 3 };
const ten = times(10, trial);
const only = (stories, options?) => {
  const proposals = propose(stories, options);
  expect(proposals).toHaveLength(1);
  return proposalJson(proposals[0]);
};
const rule = (numbers) => ({ config: { rule: { ...DEFAULT_CONFIG.rule, ...numbers } } });

describe("a step down", () => {
  test("is ready on ten clean merges, with its bound", () => {
    const ready = only([ten, usual]);
    expect(ready).toMatchObject({ from: setting("opus medium"), to: setting("sonnet medium"), status: "ready" });
    expect(ready).toMatchObject({ seat: "builder", tier: "standard", direction: "down", merged: 10, escapes: 0 });
    expect(ready.escapeRateBound).toBeCloseTo(0.259, 3);
  });

  test.each([
    ["blocked", { escape: "confirmed" }],
    ["blocked", { escape: "confirmed", on: ["sonnet medium", "opus medium"] }],
    ["blocked", { escape: "confirmed", ago: 100, escapedAgo: 80 }],
    ["review", { escape: "suspected" }],
    ["review", { escape: "suspected", mixed: true }],
    ["unmeasured", { unchecked: true }],
    ["unmeasured", { unchecked: true, on: ["sonnet medium", "opus medium"] }],
    ["ready", { escape: "dismissed" }],
    ["ready", { escape: "confirmed", ago: 100, escapedAgo: 95 }],
    ["no-saving", { status: "dropped", cost: 20 }],
  ])("is %s with an eleventh item %j", (status, twist) => {
    expect(only([ten, usual, { ...trial, ...twist }]).status).toBe(status);
  });

  test.each([
    ["not-merged", { status: "done" }],
    ["another-setting", { on: ["sonnet medium", "sonnet high"] }],
    ["mixed", { mixed: true }],
    ["unmeasured-setting", { on: ["sonnet medium", "sonnet"] }],
    ["unmeasured-setting", { on: ["sonnet medium", "sonnet ultra"] }],
    ["unknown-tier", { tier: null }],
    ["unknown-tier", { tier: "huge" }],
  ])("leaves out an item for %s", (reason, twist) => {
    expect(only([times(9, trial), { ...trial, id: "odd", ...twist }])).toMatchObject({
      status: "collecting",
      merged: 9,
      leftOut: [{ item: "odd", reason }],
    });
  });

  test("never counts a model known only by its alias", () => {
    expect(only(times(10, { ...trial, launch: { model: "sonnet" } }))).toMatchObject({
      status: "collecting",
      merged: 0,
    });
  });

  test("does not charge a gate with an escape that it said FIX to, and does not count that item", () => {
    const gate = { seat: "sentinel-arch", on: "opus medium" };
    const overruled = { ...gate, verdict: "FIX", escape: "confirmed" };
    expect(only([times(9, gate), overruled])).toMatchObject({ status: "collecting", escapes: 0 });
    expect(only([times(10, gate), overruled])).toMatchObject({
      status: "ready",
      caveats: ["It leaves out 1 merged item with an escape that this gate did not pass."],
    });
  });

  test("is unmeasured where an item escaped and the gate's verdict on it was not found", () => {
    const gate = { seat: "sentinel-arch", on: "opus medium" };
    const json = only([times(10, gate), { ...gate, verdict: null, escape: "confirmed" }]);
    expect(json).toMatchObject({ status: "unmeasured", escapes: null, escapeRateBound: null });
  });

  test("counts as standard an item to which WUWEI's plan gives no tier", () => {
    const planned = { ...project(), itemFacts: [{ via: "plan" }] };
    const json = only(times(10, { ...trial, tier: null, project: planned }));
    expect(json).toMatchObject({ tier: "standard", status: "ready" });
  });

  test("is from the most used effort where the row names none", () => {
    const tables = [{ form: "claude", rows: [{ seat: "builder", model: "opus" }] }];
    const on = (words) => ({ on: words, framework: "plain", cost: words === "opus high" ? 2 : 1 });
    expect(only([times(11, on("opus high")), times(10, on("opus medium"))], { tables })).toMatchObject({
      from: { model: "opus", effort: "high" },
      to: setting("opus medium"),
      status: "ready",
      caveats: ["The row names no effort, so the most used one stands in."],
    });
  });

  test("of a session ends once the project's settings name the new setting", () => {
    const propose11 = (values) => {
      const shop = { ...project(), settings: [{ host: "claude", values, at: daysAgo(-3) }] };
      const session = { seat: "session", framework: "plain", project: shop };
      return propose([times(11, { ...session, ...usual }), times(10, { ...session, ...trial })]);
    };
    expect(propose11({})).toHaveLength(1);
    expect(propose11({ model: "opusplan" })).toHaveLength(1);
    expect(propose11({ model: "claude-sonnet-5-5", effortLevel: "medium" })).toEqual([]);
  });

  test("says where a gate's verdict was not found", () => {
    const gate = { seat: "sentinel-arch", on: "opus medium" };
    expect(only([times(8, gate), times(2, { ...gate, verdict: null })]).caveats[0]).toContain("on 2 of the items");
  });

  test.each([
    { seat: "sentinel-quality", on: "haiku high" },
    { seat: "sentinel-quality", on: "gpt-6-luna low", host: "codex" },
    { seat: "reviewer", on: "sonnet medium", framework: "anti-hall", role: "gate" },
    { seat: "critic", on: "sonnet xhigh", framework: "anti-hall", role: "gate" },
  ])("is blocked for good by a floor: %j", (story) => {
    expect(only(times(10, story))).toMatchObject({ status: "blocked", blockedUntil: null });
  });

  test("says when an escape stops blocking it", () => {
    const blocked = only([ten, { ...trial, ago: 30, escape: "confirmed", escapedAgo: 25 }]);
    expect(blocked).toMatchObject({ blockedUntil: "2027-02-04", escapes: 1 });
  });

  test.each([
    ["tiers", { tier: "smart" }],
    ["versions", { on: "claude-sonnet-5 medium" }],
    ["efforts", { on: "sonnet low" }],
    ["projects", { project: project("acme/blog") }],
  ])("never pools %s", (_, other) => {
    const proposals = propose([times(6, trial), times(6, { ...trial, ...other })]);
    expect(proposals.map(({ status, merged }) => `${status} ${merged}`)).toEqual(["collecting 6", "collecting 6"]);
  });

  test("never compares vendors, unranked models or higher settings", () => {
    expect(propose(["gpt-6-luna low", "grok-4.5 low", "opus high", "opus medium"].map((on) => ({ on })))).toEqual([]);
  });

  test("is young until its tenth oldest merge is 14 days old", () => {
    const stories = [times(9, trial), { ...trial, ago: 5 }, { ...trial, ago: 1 }];
    expect(only(stories)).toMatchObject({ status: "ready", young: true, youngUntil: "2026-12-10" });
    expect(only(stories).mergeAgeDays).toEqual({ newest: 1, oldest: 20, settled: 9 });
    expect(only(stories, { filter: { until: "2027-01-15" } }).young).toBe(true);
    expect(only([times(10, { ...trial, ago: 14 }), { ...trial, ago: 1 }]).young).toBe(false);
  });

  test("follows the config's numbers", () => {
    expect(only(ten, rule({ mergedItems: 11 })).status).toBe("collecting");
    expect(only([times(9, trial), { ...trial, ago: 2 }], rule({ minAgeDays: 3 })).merged).toBe(9);
    expect(propose(ten, rule({ windowDays: 15 }))).toEqual([]);
  });

  test("says that a row also replaces the setting for risky paths", () => {
    expect(only(ten).touches[0]).toMatch(/also replaces opus high on risky/);
  });

  const story = fc.record(
    {
      on: fc.constantFrom(
        "sonnet medium",
        "sonnet medium",
        "sonnet medium",
        ["sonnet medium", "opus medium"],
        "opus medium",
      ),
      status: fc.constantFrom("merged", "merged", "merged", "open", "dropped"),
      escape: fc.constantFrom(undefined, "dismissed", "suspected", "confirmed"),
      verdict: fc.constantFrom("PASS", "FIX", null),
      tier: fc.constantFrom("standard", "standard", "smart", null),
      mixed: fc.boolean(),
      unchecked: fc.boolean(),
      ago: fc.integer({ min: 0, max: 120 }),
    },
    { requiredKeys: [] },
  );

  test("is never ready with fewer than ten clean merges, or with a confirmed or unruled escape", () => {
    let ready = 0;
    const seats = fc.constantFrom("builder", "sentinel-arch");
    const property = fc.property(
      seats,
      fc.integer({ min: 7, max: 11 }),
      fc.array(story, { maxLength: 4 }),
      (seat, sound, odd) => {
        const defaults = { ...trial, seat, status: "merged", tier: "standard", verdict: "PASS", ago: 20 };
        const stories = [...times(sound, {}), ...odd].map((one) => ({ ...defaults, ...one }));
        for (const { tier, to } of propose(stories).filter(
          (one) => one.status === "ready" && one.direction === "down",
        )) {
          ready++;
          expect(to).toEqual(setting("sonnet medium"));
          const own = stories.filter(
            (one) => (one.tier ?? "standard") === tier && one.ago < 90 && one.on !== "opus medium",
          );
          const escaped = (one) => one.escape === "suspected" || one.escape === "confirmed";
          const alone = own.filter((one) => one.tier === tier && one.on === "sonnet medium" && !one.mixed);
          expect(
            alone.filter((one) => one.status === "merged" && !one.unchecked && !escaped(one)).length,
          ).toBeGreaterThan(9);
          expect(own.filter((one) => escaped(one) && (seat === "builder" || one.verdict === "PASS"))).toEqual([]);
          const isUnknown = (one) => one.unchecked || (escaped(one) && one.verdict === null);
          expect(own.filter((one) => one.status === "merged" && isUnknown(one))).toEqual([]);
        }
      },
    );
    fc.assert(property, { numRuns: 1500 });
    expect(ready).toBeGreaterThan(100);
  });
});

describe("the saving", () => {
  test("holds rescues and abandoned work against the lower setting, and follows the class's pace", () => {
    const rescued = { on: ["sonnet medium", "opus medium"], cost: 2 };
    const json = only([ten, rescued, { ...trial, status: "dropped", cost: 8 }, times(9, { ...usual, ago: 60 })]);
    expect(json).toMatchObject({ costPerCompletedItem: 2, savingPerItem: 1, baseline: { costPerCompletedItem: 3 } });
    expect(json.savingPerMonth).toBeCloseTo(10);
  });

  test("is unknown, never zero, where either side is unpriced or untried", () => {
    for (const stories of [[ten], [ten, { ...usual, cost: null }], [times(10, { ...trial, cost: null }), usual]]) {
      expect(only(stories)).toMatchObject({ status: "ready", savingPerItem: null, savingPerMonth: null });
      expect(explainProposal(propose(stories)[0]).join(" ")).toContain("The saving is unknown");
    }
  });

  test("is none at equal cost, and has no month after a few days' work", () => {
    expect(only([times(10, { ...trial, cost: 0.1 }), { ...usual, cost: 0.1 }]).status).toBe("no-saving");
    expect(only([times(10, { ...trial, ago: 2 }), { ...usual, ago: 3 }])).toMatchObject({
      savingPerItem: 2,
      savingPerMonth: null,
    });
  });

  test("is against the newest version of the table's alias, and never a pool of versions", () => {
    expect(only([ten, usual, times(5, { on: "claude-opus-4-8 medium", cost: 9 })]).savingPerItem).toBe(2);
  });

  test("picks the one change of a class", () => {
    const proposals = propose([ten, times(10, { on: "opus low", cost: 0.5 }), usual]);
    expect(proposals.filter(({ isChosen }) => isChosen).map(({ to }) => to)).toEqual([setting("opus low")]);
  });
});

describe("a step up", () => {
  const escaping = (escapes, merged, story) => [
    times(escapes, { ...story, escape: "confirmed" }),
    times(merged - escapes, story),
  ];

  test.each([
    [4, 10, 1],
    [3, 10, 0],
    [9, 30, 1],
    [8, 30, 0],
  ])("with %i escapes in %i is proposed %i times", (escapes, merged, count) => {
    expect(propose(escaping(escapes, merged, usual))).toHaveLength(count);
  });

  test("needs confirmed escapes", () => {
    expect(propose(times(10, { ...usual, escape: "suspected" }))).toEqual([]);
  });

  test.each([
    [{ on: "opus medium" }, "opus high"],
    [{ on: "sonnet medium", tier: "light" }, "opus medium"],
    [{ on: "sonnet high", seat: "sentinel-quality" }, "opus high"],
    [{ on: "opus xhigh", seat: "sentinel-security", tier: "full" }, "claude-fable-5-1 xhigh"],
    [{ on: "gpt-6-luna medium", tier: "light", host: "codex" }, "gpt-6.1-sol medium"],
    [{ on: "sonnet medium", framework: "plain" }, "sonnet high"],
    [{ on: "claude-opus-4-6 high", framework: "plain" }, "claude-opus-4-6 max"],
    [{ on: "gpt-6-luna max", framework: "plain", host: "codex" }, "gpt-6.1-terra max"],
  ])("from %j is one rung, to %s", (story, to) => {
    const up = only(escaping(4, 10, story));
    expect(up).toMatchObject({ direction: "up", status: "ready", to: setting(to), merged: 10, escapes: 4 });
    expect(up.reason).toContain("Seatwise's own rule");
  });

  test("stops at the top of the ladder", () => {
    expect(propose(escaping(4, 10, { on: "claude-fable-5-1 max", framework: "plain" }))).toEqual([]);
  });
});

describe("a filter", () => {
  const stories = [
    trial,
    { ...trial, tier: "full" },
    { ...trial, seat: "sentinel-arch", tier: "light" },
    { on: "gpt-6-luna medium", host: "codex", tier: "smart" },
    { on: "haiku low", tier: "smart", project: project("acme/blog") },
  ];

  test.each([
    [{ project: "blog" }, "builder smart: opus-5-5 medium → haiku-5-5 low"],
    [{ seat: "Sentinel-Arch" }, "sentinel-arch light: opus-5-5 high → sonnet-5-5 medium"],
    [{ tier: "full" }, "builder full: opus-5-5 high → sonnet-5-5 medium"],
    [{ host: "codex" }, "builder smart: gpt-6.1-sol medium → gpt-6-luna medium"],
  ])("%j picks whole classes", (filter, title) => {
    expect(propose(stories, { filter }).map(titleOf)).toEqual([title]);
  });

  test("--since hides no escape", () => {
    const escaped = { ...trial, ago: 60, escape: "confirmed" };
    expect(only([ten, escaped], { filter: { since: "2026-11-01" } }).status).toBe("blocked");
  });

  test("--until ends the window in its zone, and a later escape of an item inside still counts", () => {
    expect(only(ten, { filter: { until: "2026-11-11" } }).window).toEqual({ from: "2026-08-14", to: "2026-11-11" });
    expect(propose(ten, { filter: { until: "2026-11-11", tz: "Pacific/Auckland" } })).toEqual([]);
    const escaped = { ...trial, escape: "confirmed", escapedAgo: 1 };
    expect(only([ten, escaped], { filter: { until: "2026-11-20" } }).status).toBe("blocked");
  });

  test("--until uses the table of that day, and chooses no change to a row that has changed since", () => {
    const rows = [{ seat: "builder", tier: "standard", model: "haiku", effort: "low" }];
    const tables = [
      { form: "wuwei", rows: [] },
      { form: "wuwei", rows, at: daysAgo(2) },
    ];
    expect(propose(ten, { tables })).toEqual([]);
    expect(only(ten, { tables, filter: { until: "2026-11-20" } })).toMatchObject({ status: "ready", chosen: false });
  });
});

describe("a past day", () => {
  const past = { filter: { until: "2026-11-20" } };

  test.each([
    ["blocked", { ...trial, ago: 1, escape: "confirmed" }],
    ["ready", { ...trial, ago: 1 }],
  ])("exports nothing of a proposal that is %s today", (statusToday, later) => {
    expect(only([ten, later], past)).toMatchObject({ status: "ready", statusToday, chosen: false });
    const { text, notes } = exportProposals("json", propose([ten, later], past), new Map());
    expect([JSON.parse(text), notes.join()]).toEqual([[], expect.stringContaining(`its status is ${statusToday}`)]);
  });

  test("is no day that reaches the latest records, unless its window drops an escape", () => {
    const later = { filter: { until: "2026-12-31" } };
    expect(only(ten, later).chosen).toBe(true);
    const escaped = { ...trial, ago: 85, escape: "confirmed" };
    expect(only([ten, escaped], later)).toMatchObject({ statusToday: "blocked", chosen: false });
  });
});
