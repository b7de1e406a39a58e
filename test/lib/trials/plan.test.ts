import { expect, test } from "vitest";
import { ADAPTERS } from "../../../adapters";
import { isOpenToTrial } from "../../../ingest/trials/coin";
import { armOf, trialId, unitOf } from "../../../lib/model";
import { planTrial } from "../../../lib/reports/trials/plan";
import { parseBrief } from "../../../lib/text/brief";
import { agentFile, Shop } from "../../support/shop";

const plan = (shop, request) => shop.read((team) => planTrial(team, { project: team.projects[0].id, ...request }));

const withBuilder = () =>
  new Shop()
    .save(".claude/agents/builder.md", agentFile("builder", "model: opus, effort: high"))
    .launch("a1", "builder", "opus high", { call: null })
    .launch("a2", "general-purpose", "opus high", { call: null })
    .launch("a3", "fork", "opus high", { call: null });

test("with no setting named, it takes the audit's, and tells a call only what changes", async () => {
  expect(await plan(withBuilder(), { seat: "Builder" })).toMatchObject({
    from: { effort: "high" },
    to: { effort: "medium" },
    reach: { type: "builder", told: { lower: { model: null, effort: "medium" } } },
  });
});

test.each([
  [{ seat: "painter" }, /no seat "painter"/],
  [{ seat: "fork" }, /always runs on its parent's/],
  [{ tier: "light" }, /tiers/],
  [{ to: "opus max" }, /not lower/],
  [{ to: "sol low" }, /not lower/],
  [{ to: "sonnet minimal" }, /takes one of the efforts/],
  [{ to: "haiku-4-5 low" }, /takes no effort/],
  [{ to: "sonnet-5 low" }, /only an alias/],
  [{ to: "llama" }, /cannot rank/],
  [{ to: "sonnet low please" }, /is no setting/],
])("%j is refused", async (request, reason) => {
  await expect(plan(withBuilder(), { seat: "builder", ...request })).rejects.toThrow(reason);
});

test("settings that would beat the trial, and a floor, refuse it", async () => {
  const fixed = withBuilder().save(".claude/settings.json", '{ "env": { "CLAUDE_CODE_EFFORT_LEVEL": "high" } }');
  await expect(plan(fixed, { seat: "builder", to: "low" })).rejects.toThrow(/CLAUDE_CODE_EFFORT_LEVEL/);
  const gated = new Shop().merged(1, "sentinel-security", "standard", "opus high");
  await expect(plan(gated, { seat: "sentinel-security", to: "haiku low" })).rejects.toThrow(/below a floor/);
});

test("with no effort on record, only the model can be tried", async () => {
  const shop = new Shop({ session: "opus" }).answer();
  expect((await plan(shop, { seat: "session" })).to).toEqual({
    model: expect.stringContaining("sonnet"),
    effort: null,
  });
  await expect(plan(shop, { seat: "session", to: "low" })).rejects.toThrow(/only another model/);
});

test("a session's trial keeps the larger context that the settings ask for, on that model alone", async () => {
  const shop = withBuilder().save(".claude/settings.json", '{ "model": "opus[1m]" }');
  const told = async (to) => (await plan(shop, { seat: "session", to })).reach.told;
  const large = { model: expect.stringMatching(/^claude-opus-.*\d\[1m\]$/) };
  expect(await told("low")).toMatchObject({ table: large, lower: large });
  expect(await told("sonnet low")).toMatchObject({ table: large, lower: { model: expect.not.stringContaining("[") } });
});

test("with no table, the table's arm is the version that the seat has moved to", async () => {
  const shop = new Shop();
  for (const [index, version] of ["4-5", "4-5", "4-6"].entries())
    shop.launch(`a${index}`, "helper", `claude-opus-${version} high`, { call: null });
  expect((await plan(shop, { seat: "helper", to: "low" })).from.model).toBe("claude-opus-4-6");
});

test("a seat that runs only as a session of its own is refused", async () => {
  const shop = new Shop().startAs("builder").answer();
  await expect(plan(shop, { seat: "builder", to: "low" })).rejects.toThrow(/only as a session/);
});

test("a session's trial names the seats that inherit", async () => {
  const { notes } = await plan(withBuilder(), { seat: "session", to: "low" });
  expect(notes).toEqual([expect.stringMatching(/: fork, general-purpose\.$/)]);
});

test("a tier's trial takes only briefs of that tier", async () => {
  const shop = new Shop().merged(1, "builder", "full", "opus high");
  const [trial, { config }] = [await plan(shop, { seat: "builder", tier: "full", to: "low" }), await shop.team()];
  const takes = (brief) => isOpenToTrial(trial, parseBrief(brief, config.vocabulary), trial.from, config);
  expect(["Model: opus (builder full)", "Model: opus (builder light)", "Build."].map(takes)).toEqual([
    true,
    false,
    false,
  ]);
});

test("the coin is fair on ids that count up, and independent between rounds", async () => {
  const terms = await plan(withBuilder(), { seat: "builder" });
  const units = Array.from({ length: 10_000 }, (_, index) => unitOf("item", `SHOP-${index}`));
  const [first, second] = [1, 2].map((round) =>
    units.map((unit) => armOf(trialId({ ...terms, project: "a/b" }, round), unit)),
  );
  const shareOf = (holds) => first.filter(holds).length / units.length;
  expect(shareOf((arm) => arm === "lower")).toBeCloseTo(0.5, 1.5);
  expect(shareOf((arm, index) => arm === second[index])).toBeCloseTo(0.5, 1.5);
  expect(shareOf((arm, index) => arm === first[index - 1])).toBeCloseTo(0.5, 1.5);
});

test.each([
  [
    "claude",
    ["", "-p Go", "--verbose", "-- --model"],
    ["-c", "-pr x", "--resume=x", "--model x", "--effort=low", "mcp list"],
  ],
  [
    "codex",
    ["", "exec Go", "-c a=b"],
    ["exec resume", "fork", "-mx", "-p x", "-c model=x", "--config=model_reasoning_effort=low"],
  ],
])("`run %s` leaves resumes and own choices alone", (name, open, closed) => {
  const { sessions } = ADAPTERS.hosts.find((host) => host.name === name).coin;
  expect([...open, ...closed].filter((line) => sessions.isOpenToCoin(line.split(" "), {}))).toEqual(open);
});
