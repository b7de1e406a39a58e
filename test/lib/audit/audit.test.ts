import { expect, test } from "vitest";
import { runAudit } from "../../../lib/reports/audit/audit";
import { describeExtent, findingsSentence, followedSentence } from "../../../lib/reports/audit/groups";
import { rowsInUse } from "../../../lib/reports/audit/rows-in-use";
import { logLaunch, Shop } from "../../support/shop";

const output = (tokens) => ({ turns: [{ output: tokens }] });

// Output costs $20 a million on Opus 5.5, $10 on Sonnet 5.5 and $0.50 on Haiku 5.5.
const faulty = () =>
  new Shop()
    .launch("fork", "fork", "opus high", { call: "haiku", ...output(1_000_000) })
    .launch("above-1", "wuwei:builder", "opus xhigh", output(50_000))
    .launch("above-2", "wuwei:builder", "opus xhigh", output(25_000))
    .launch("on-row", "wuwei:builder", "opus medium")
    .day(1)
    .launch("below", "wuwei:builder", "sonnet high", output(200_000))
    .launch("haiku", "wuwei:sentinel-arch", "haiku low", { brief: "Model reason: cheap", ...output(100_000) });

test("findings are grouped by cause, and ranked by gravity and then by what they spent", async () => {
  const audit = await faulty().read(runAudit);
  expect(audit.groups.map((group) => [group.kind, describeExtent(group)])).toEqual([
    ["floor", "1 launch, $0.05"],
    ["unexplained-departure", "1 launch, $2.00"],
    ["unexplained-departure", "2 launches, $1.50"],
    ["fork-ignores-setting", "1 launch, $20.00"],
    ["model-before-effort", "1 launch, $0.05"],
  ]);
  expect(findingsSentence(audit)).toBe("3 routing faults to mend, and 2 pieces of advice.");
  expect(followedSentence(audit)).toBe("1 of 5 launches followed their row, and 1 left it with a reason.");
});

test("filters pick the launches", async () => {
  expect(await faulty().subjects("unexplained-departure", { until: "2026-11-01" })).toEqual(["above-1", "above-2"]);
  expect(await faulty().subjects("floor", { seat: "builder" })).toEqual([]);
});

test("a healthy team has no finding", async () => {
  const shop = new Shop()
    .log("item.added", { id: "cart", tier: "standard" })
    .launch("b", "wuwei:builder", "opus medium", { item: "cart" })
    .launch("q", "wuwei:sentinel-quality", "sonnet high", { item: "cart" })
    .launch("s", "wuwei:sentinel-security", "opus high", { item: "cart" })
    .attest("q", "cart", "a", "FIX")
    .resume("b")
    .attest("q", "cart", "b", "PASS")
    .merge("cart");
  const audit = await shop.read(runAudit);
  expect(audit.groups).toEqual([]);
  expect(`${findingsSentence(audit)} ${followedSentence(audit)}`).toBe(
    "Nothing to mend. 3 of 3 launches followed their row.",
  );
});

test("with a ledger alone, a group's cost is unmeasured and its ledger tokens stand in", async () => {
  const shop = logLaunch(new Shop({ transcripts: false }), "a", "builder", "opus xhigh", { tokens: 42_000 });
  const [group] = (await shop.read(runAudit)).groups;
  expect([group.cost, group.tokens, describeExtent(group)]).toEqual([null, null, "1 launch, 42.0K ledger tokens"]);
});

test("the table in force joins tiers that share a setting, and counts how launches stood to it", async () => {
  const uses = await faulty().read((team, filter) => rowsInUse(team, filter, runAudit(team, filter).routes));
  const ofSeat = (seat) => uses.filter(({ row }) => row.seat === seat);
  expect(ofSeat("builder")).toMatchObject([
    { tiers: ["light"], launches: 0 },
    { tiers: ["smart", "standard"], launches: 4, followed: 1, explained: 0, unexplained: 3, notAsAsked: 0 },
    { tiers: ["full"], launches: 0 },
  ]);
  expect(ofSeat("fork")).toMatchObject([{ launches: 1, followed: null, notAsAsked: 1 }]);
});
