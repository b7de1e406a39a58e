import { expect, test } from "vitest";
import { NO_FILTER } from "../../../lib/model";
import { outcomeRows } from "../../../lib/reports/outcomes/rows";
import {
  briefly,
  folderOf,
  itemNamed,
  launchNamed,
  ledgerFile,
  minute,
  OPUS,
  SESSION,
  SONNET,
} from "../../support/claude";
import { teamFrom } from "../../support/seatwise";

const seat = (agent, role, more = {}) => ({ agent, role, session: SESSION, ...more });
const attest = (agent, gate, head, verdict, blocking) => ({ agent, gate, item: "cart", head, verdict, blocking });

const DAY = [
  [0, "item.added", { id: "cart", tier: "light" }],
  [1, "seat.started", seat("b1", "builder", { model: SONNET, effort: "medium", item: "cart" })],
  [2, "seat.stopped", seat("b1", "builder", { tokens: 400 })],
  [3, "seat.started", seat("g1", "sentinel-quality", { model: OPUS, effort: "high" })],
  [3, "seat.started", seat("g2", "sentinel-arch", { model: OPUS, effort: "high" })],
  [4, "attest", attest("g1", "quality", "aaaaaaa1", "FIX", 2)],
  [4, "attest", attest("g2", "arch", "aaaaaaa1", "FIX", 1)],
  [5, "seat.stopped", seat("b1", "builder", { tokens: 900 })],
  [6, "attest", attest("g1", "quality", "bbbbbbb2", "PASS", 0)],
  [6, "seat.unconfirmed", seat("h1", "")],
  [7, "item.done", { id: "CART", reason: "Merged as acme/shop#3" }],
];

const fromLedger = (...files) => teamFrom({ workspace: folderOf(...files) });

test("a ledger alone gives rounds, findings and the last stop's tokens, and leaves the rest unmeasured", async () => {
  const team = await fromLedger(ledgerFile(DAY));
  expect(team.launches.map(({ agentId }) => agentId)).toEqual(["b1", "g1", "g2"]);
  expect(outcomeRows(team, NO_FILTER)).toMatchObject([
    {
      seat: "builder",
      effort: "medium",
      effortIsRequested: true,
      tokens: null,
      ledgerTokens: 900,
      merged: 1,
      fixRounds: 1,
      blockingFindings: 3,
      escapes: null,
    },
    { seat: "sentinel-arch", fixRounds: 1, blockingFindings: 1, ledgerTokens: null },
    { seat: "sentinel-quality", fixRounds: 1, blockingFindings: 2 },
  ]);
  expect(team.items).toMatchObject([{ id: "cart", tier: "light", status: "merged", at: minute(7) }]);
});

test("a ledger that is there twice, or at the root of a state branch, says the same", async () => {
  const [[path, text]] = Object.entries(ledgerFile(DAY));
  for (const files of [{ [path]: text, ".wuwei/ledger.jsonl": text }, { "ledger/1.jsonl": text }]) {
    expect(itemNamed(await fromLedger(files), "cart").verdicts).toHaveLength(3);
  }
});

test("a transcript's setting beats the ledger's, and a verdict in both is one", async () => {
  const claude = folderOf(
    briefly("b1", "wuwei:builder", 1, "Go", "Done", { effort: "low" }),
    briefly(
      "g1",
      "wuwei:sentinel-quality",
      3,
      "Go",
      "Verdict: FIX.\nVerdict file: .wuwei/verdicts/cart/quality-aaaaaaa.md",
    ),
  );
  const team = await teamFrom({ claude, workspace: folderOf(ledgerFile(DAY)) });
  expect(launchNamed(team, "b1")).toMatchObject({
    model: OPUS,
    effort: "low",
    asked: { effort: "medium" },
    ledgerTokens: 900,
    tokens: { output: 100 },
  });
  expect(team.items).toMatchObject([{ fixRounds: 1, verdicts: { length: 3 } }]);
});

test.each([
  ["item.open", "code merged as acme/shop#3, run owed", "open"],
  ["item.done", "no change was needed", "done"],
  ["item.parked", "waits", "parked"],
  ["merge.checked", "", "open"],
])("%s (%s) leaves an item %s", async (kind, reason, status) => {
  const team = await fromLedger(ledgerFile([DAY[0], [1, kind, { id: "cart", reason }]]));
  expect(team.items).toMatchObject([{ status, fixRounds: null }]);
});

test("a break in the hash chain is reported at its line, and the rows are kept", async () => {
  const [[path, text]] = Object.entries(ledgerFile(DAY));
  const team = await fromLedger({ [path]: text.replace('"tokens": 900', '"tokens": 950') });
  expect(team.sources[0]).toMatchObject({
    skippedLines: 0,
    problems: [{ line: 8, reason: expect.stringContaining("hash chain") }],
  });
  expect(launchNamed(team, "b1").ledgerTokens).toBe(950);
});

test("a plan gives titles and tiers, its replies are no items, and a broken one names its line", async () => {
  const items = [
    { id: "cart", title: "Cart total", tier: "Full", status: "parked" },
    { id: "R-1", kind: "reply" },
  ];
  expect((await fromLedger({ ".wuwei/plan.json": `\ufeff${JSON.stringify({ items })}` })).items).toMatchObject([
    { id: "cart", title: "Cart total", tier: "full", status: "parked" },
  ]);
  const broken = await fromLedger({ ".wuwei/plan.json": '{"items": [\n{"id": "a"},\n{"id": oops}]}' }, ledgerFile(DAY));
  expect(broken.sources.flatMap(({ problems }) => problems)).toMatchObject([{ line: 3 }]);
  expect(broken.items).toHaveLength(1);
});
