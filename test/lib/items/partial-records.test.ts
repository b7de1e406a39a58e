import { expect, test } from "vitest";
import { NO_FILTER } from "../../../lib/model";
import { outcomeRows } from "../../../lib/reports/outcomes/rows";
import {
  agentFiles,
  briefly,
  edit,
  folderOf,
  itemNamed,
  jsonLines,
  ledgerFile,
  minute,
  OTHER_SESSION,
  prompt,
  reply,
  resume,
  SESSION,
  sessionFile,
  teamOf,
} from "../../support/claude";
import { teamFrom } from "../../support/seatwise";

const rowOf = (team, seat) => outcomeRows(team, NO_FILTER).find((row) => row.seat === seat);
const giversOf = (team) => team.items.map(({ id, verdicts }) => [id, ...verdicts.map(({ launch }) => launch?.key)]);
const oldStart = (at, description) => [at, "seat.started", { role: "builder", session: SESSION, description }];
const stop = (at, agent, tokens) => [at, "seat.stopped", { role: "builder", session: SESSION, agent, tokens }];
const added = (id) => [0, "item.added", { id }];
const fix = (at, item, more) => [at, "attest", { gate: "quality", item, verdict: "FIX", head: "aaaaaaa", ...more }];

test("an old ledger's start with no agent is the launch that stopped next, or that has its description", async () => {
  const rows = [added("cart"), added("tax"), oldStart(1, "Build cart"), stop(3, "b1", 10), oldStart(4, "Build tax")];
  const workspace = folderOf(ledgerFile([...rows, stop(6, "b2", 20), oldStart(7, "Still running")]));
  expect((await teamFrom({ workspace })).launches).toMatchObject([
    { agentId: "b1", itemId: "cart", ledgerTokens: 10 },
    { agentId: "b2", itemId: "tax", ledgerTokens: 20 },
    { description: "Still running", ledgerTokens: null },
  ]);
  const claude = folderOf(briefly("b2", "wuwei:builder", 4, "Go", "Done", { description: "Build tax" }));
  const team = await teamFrom({ claude, workspace: folderOf(ledgerFile(rows.with(3, oldStart(3, "Other")))) });
  expect(team.launches.map(({ description }) => description)).toEqual(["Build cart", "Other", "Build tax"]);
});

test("old starts that ran side by side count once, and no stop is guessed to be either's", async () => {
  const starts = [oldStart(1, "Build cart"), oldStart(2, "Build tax")];
  const workspace = folderOf(
    ledgerFile([added("cart"), added("tax"), ...starts, stop(3, "b2", 20), stop(4, "b1", 10)]),
  );
  expect((await teamFrom({ workspace })).launches).toMatchObject([
    { agentId: "b2", itemId: null },
    { agentId: "b1", itemId: null },
  ]);
});

test("a task path that two sessions use at once gives each verdict to the gate on its item", async () => {
  const agent = "/root/sentinel_quality";
  const start = (at, session, item) => [at, "seat.started", { role: "sentinel-quality", agent, session, item }];
  const rows = [
    start(1, SESSION, "cart"),
    start(2, OTHER_SESSION, "tax"),
    fix(3, "cart", { agent }),
    fix(4, "tax", { agent }),
  ];
  expect(giversOf(await teamFrom({ workspace: folderOf(ledgerFile(rows)) }))).toEqual([
    ["cart", `${SESSION} ${agent}`],
    ["tax", `${OTHER_SESSION} ${agent}`],
  ]);
});

test("a short id's verdict in another session is not given to its namesake", async () => {
  const team = await teamFrom({
    claude: folderOf(briefly("abc1234", "wuwei:builder", 1, "Item: tax", "Done")),
    workspace: folderOf(ledgerFile([fix(9, "cart", { agent: "abc1234", session: OTHER_SESSION })])),
  });
  expect(giversOf(team)).toEqual([["tax"], ["cart", undefined]]);
});

test("a verdict from a log with no times does not come before a builder that the ledger timed", async () => {
  const event = (hook_event_name, agent_id, agent_type, last_assistant_message?) => ({
    session_id: SESSION,
    hook_event_name,
    agent_id,
    agent_type,
    last_assistant_message,
  });
  const log = jsonLines([
    event("SubagentStart", "b1", "builder"),
    event("SubagentStop", "b1", "builder", "Done"),
    event("SubagentStart", "g1", "sentinel-arch"),
    event("SubagentStop", "g1", "sentinel-arch", "Verdict: FIX\nItem: cart"),
  ]);
  const team = await teamFrom({
    hooks: folderOf({ "hooks.jsonl": log }),
    workspace: folderOf(
      ledgerFile([[1, "seat.started", { role: "builder", agent: "b1", session: SESSION, item: "cart" }]]),
    ),
  });
  expect(rowOf(team, "builder")).toMatchObject({ items: 1, fixRounds: 1 });
});

test("a session that edits only after a review is not the author of what was reviewed", async () => {
  const reviewed = (editAt) =>
    teamOf(
      sessionFile([prompt(0, "Go"), edit(editAt)], { branch: "badge" }),
      briefly("g1", "reviewer", 2, "Review this.", "Verdict: FIX", { branch: "badge" }),
    );
  expect(rowOf(await reviewed(1), "session")).toMatchObject({ items: 1, fixRounds: 1 });
  expect(rowOf(await reviewed(5), "session")).toMatchObject({ items: 0, fixRounds: null });
});

test("a seat that looked first and built next has the item's rounds", async () => {
  const team = await teamOf(
    briefly("a1", "general-purpose", 0, "Item: cart", "It is in cart.ts."),
    agentFiles("a2", "general-purpose", [prompt(2, "Item: cart"), edit(3)]),
    briefly("g1", "reviewer", 5, "Item: cart", "Verdict: FIX"),
  );
  expect(rowOf(team, "general-purpose")).toMatchObject({ items: 1, fixRounds: 1 });
});

test("a resumed gate's verdict is on the item that it was last given", async () => {
  const runs = [prompt(0, "Item: cart"), reply(1, "LGTM"), resume(2, "Item: tax"), reply(3, "Verdict: FIX")];
  const team = await teamOf(agentFiles("g1", "reviewer", [...runs, resume(4, "Look again."), reply(5, "LGTM")]));
  const said = (id) => itemNamed(team, id)?.verdicts.map(({ verdict }) => verdict);
  expect([said("cart"), said("tax")]).toEqual([["PASS"], ["FIX", "PASS"]]);
});

test.each([
  ["gpt-6.1-sol", ["gpt-6.1-sol", "gpt-6.1-sol"]],
  ["gpt-6-luna", [null, null]],
])("Codex builders that ran at once, with no rollouts, count once (the second on %s)", async (second, models) => {
  const seat = (n) => ({ role: "builder", agent: `/root/builder_${n}`, session: SESSION });
  const rows = [1, 2].flatMap((n) => [
    [n, "seat.started", { ...seat(n), item: `cart-${n}`, model: "unmeasured", effort: "medium" }],
    [n + 5, "seat.stopped", seat(n)],
  ]);
  const events = ["gpt-6.1-sol", second].flatMap((model, index) =>
    Object.entries({ SubagentStart: 1, SubagentStop: 6 }).map(([hook_event_name, at]) => ({
      timestamp: new Date(minute(at + index)).toISOString(),
      hook_event_name,
      session_id: SESSION,
      turn_id: `t${index}`,
      agent_id: `019a0000-0000-7000-8000-00000000001${index}`,
      agent_type: "builder",
      model,
    })),
  );
  const hooks = folderOf({ "hooks.jsonl": jsonLines(events) });
  const { launches } = await teamFrom({ hooks, workspace: folderOf(ledgerFile(rows)) });
  expect(launches.map(({ itemId, model, effort }) => [itemId, model, effort])).toEqual(
    models.map((model, index) => [`cart-${index + 1}`, model, "medium"]),
  );
});
