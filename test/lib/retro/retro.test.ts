import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { writeTeam } from "../../../demo/write-team";
import { parseFilter, type Team } from "../../../lib/model";
import { retroMarkdown } from "../../../lib/reports/retro/markdown";
import { buildRetro } from "../../../lib/reports/retro/retro";
import { buildTrend } from "../../../lib/reports/retro/trend";
import { sumBy } from "../../../lib/util";
import { briefly, folderOf, ledgerFile, SONNET } from "../../support/claude";
import { seatwise, sourceArgs, teamFrom, tempFolder } from "../../support/seatwise";

const DAY = 24 * 60;

/** An item that is built, reviewed and merged at 09:00 UTC, `day` days after 1 December. Its builder uses 110 tokens. */
function merged(id, day, { fixes = 0, ...builder } = {}) {
  const at = day * DAY;
  const verdicts = Array.from({ length: fixes + 1 }, (_, round) => [
    at + 3 + round,
    "attest",
    { item: id, gate: "quality", head: `abcdef${round}`, verdict: round < fixes ? "FIX" : "PASS", blocking: 0 },
  ]);
  return {
    files: briefly(`a-${id}`, "wuwei:builder", at + 1, `Item: ${id}`, "Built.", builder),
    rows: [
      [at, "item.added", { id, tier: "full" }],
      ...verdicts,
      [at + 9, "item.done", { id, reason: "merged as acme/shop#1" }],
    ],
  };
}

describe("a team that worked on 1, 9, 10 and 13 December", () => {
  let team: Team;
  const retro = (input = {}) => buildRetro(team, parseFilter(input, team));
  const measured = (input) =>
    Object.fromEntries(retro(input).measurements.map(({ key, value, before }) => [key, [value, before]]));

  beforeAll(async () => {
    const items = [
      merged("old", 0, { fixes: 5 }),
      merged("a", 8, { fixes: 1 }),
      merged("b", 8),
      merged("c", 9),
      merged("d", 12, { fixes: 2 }),
      merged("e", 12, { model: SONNET }),
    ];
    const folder = folderOf(...items.map(({ files }) => files), ledgerFile(items.flatMap(({ rows }) => rows)));
    team = await teamFrom({ claude: folder, workspace: folder });
  });

  test("the retro is of the latest day, cut in the reader's zone", () => {
    expect(retro().days).toEqual({ since: "2026-12-13", until: "2026-12-13" });
    expect(retro().sentences[0]).toBe("2 items merged after 2 fix rounds.");
    expect(retro({ tz: "Pacific/Honolulu" }).active).toEqual(["2026-11-30", "2026-12-08", "2026-12-09", "2026-12-12"]);
  });

  test("it stands against the active days among the previous 7", () => {
    expect(measured({})).toMatchObject({
      merged: [2, 1.5],
      fixRoundsPerItem: [1, 1 / 3],
      escapes: [null, null],
      tokensPerCompletedItem: [110, 110],
    });
    expect(measured({ since: "2026-12-10" }).merged).toEqual([3, 4]);
    expect(retroMarkdown(retro({ since: "2026-12-10" }))).toContain("| Merged items | 3 | 4 for as many days |");
    expect(measured({ until: "2026-12-09" }).merged).toEqual([3, null]);
  });

  test("a day with no records says so", () => {
    expect(retro({ since: "2026-12-11", until: "2026-12-11" }).sentences).toEqual(["Nothing was recorded."]);
  });

  test("it tells what changed, and ranks the day's items", () => {
    expect(retro().news.map(({ sentence }) => sentence)).toEqual([
      "builder full: opus-5-6 high → sonnet-5-5 high gained 1 merged item, and has 1 of the 10 that it needs.",
      "builder ran on sonnet-5-5 high for the first time.",
    ]);
    expect(retro().costliest.map(({ item }) => item.id)).toEqual(["d", "e"]);
    expect(retro().reworked.map(({ item }) => item.id)).toEqual(["d"]);
  });

  test("its Markdown says unmeasured, never 0", () => {
    expect(retroMarkdown(retro())).toContain("| Escapes | unmeasured | unmeasured |");
  });

  test("the trend has a step for every day, and none for a single day", () => {
    const trend = (input) => buildTrend(team, parseFilter(input, team), retro(input).days, retro(input).active);
    expect(trend({}).steps.map(({ outcomes }) => outcomes.merged)).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 2, 1, 0, 0, 2]);
    expect(trend({ until: "2026-12-01" })).toBeNull();
  });
});

test("a day's summary owns up to an earlier item's escape, and to abandoned work", async () => {
  const [early, late, parked] = [merged("early", 0), merged("late", 2), merged("parked", 2, { fixes: 2 })];
  const rows = [
    ...early.rows,
    ...late.rows,
    ...parked.rows.slice(0, -1),
    [2 * DAY + 9, "item.parked", { id: "parked" }],
  ];
  const folder = folderOf(early.files, late.files, parked.files, ledgerFile(rows));
  const team = await teamFrom({ claude: folder, workspace: folder });
  const revert = { status: "confirmed", at: Date.UTC(2026, 11, 3, 12), summary: "It was reverted." };
  team.items.find(({ id }) => id === "early").escapes.push(revert);
  expect(buildRetro(team, parseFilter({}, team)).sentences.slice(0, 3)).toEqual([
    "1 item merged after no fix round.",
    "1 earlier item turned out to have escaped.",
    "1 item was parked or dropped after 2 fix rounds.",
  ]);
});

describe("an invented team", () => {
  const folder = tempFolder();
  const { claude, workspace, repo } = writeTeam({ folder: join(folder, "team"), showcase: true, days: 80 });
  const [sources, db] = [{ claude, workspace, repo }, join(folder, "store.db")];
  const run = (...args) => seatwise([...args, ...sourceArgs(sources), "--db", db]);

  test("the command has the report's rows for its day, and at most three proposals", () => {
    const retro = run("retro", "--json").json();
    const report = run("report", "--json", "--since", retro.since, "--until", retro.until).json();
    expect(retro.rows).toEqual(report.rows);
    expect(report.proposals.length).toBeGreaterThan(3);
    expect(retro.proposals).toHaveLength(3);
    const { stdout } = run("retro");
    expect(stdout.match(/^### \d\. /gm)).toHaveLength(3);
    expect(run("retro", "--since", "2026-01-01").stdout).toMatch(/\| \d+ \(\+1 suspected\) \|/);
    expect(stdout).toContain(`## Needs a ruling\n\n- ${retro.needsRuling[0].item}: `);
  });

  test("only a suspected escape that holds up a proposal needs a ruling", async () => {
    const team = await teamFrom(sources, { db });
    const suspected = team.items.flatMap(({ escapes }) => escapes.filter(({ status }) => status === "suspected"));
    expect(suspected.length).toBeGreaterThan(1);
    expect(buildRetro(team, parseFilter({}, team)).waiting.map(({ proposal }) => proposal.status)).toEqual(["review"]);
  });

  test("a long trend goes by weeks, which add up to the period and no more", async () => {
    const team = await teamFrom(sources, { db });
    const filter = parseFilter({ since: "2026-10-08" }, team);
    const { days, active, totals } = buildRetro(team, filter);
    const { daysPerStep, steps } = buildTrend(team, filter, days, active);
    expect([daysPerStep, steps[0].since]).toEqual([7, "2026-10-08"]);
    expect(sumBy(steps, ({ outcomes }) => outcomes.merged)).toBe(totals.merged);
    expect(sumBy(steps, ({ spending }) => sumBy(spending.values(), ({ cost }) => cost))).toBeCloseTo(totals.cost, 6);
  });
});
