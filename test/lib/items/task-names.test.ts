import { expect, test } from "vitest";
import { folderOf, jsonLines, launchNamed, ledgerFile, minute, SESSION } from "../../support/claude";
import { teamFrom } from "../../support/seatwise";

const idOf = (digit) => `01a2d7b5-0000-7000-8000-00000000000${digit}`;

function thread(digit, role, task, branch = "main") {
  const source = { subagent: { thread_spawn: { agent_role: role, agent_path: `/root/${task}` } } };
  const payload = { id: idOf(digit), session_id: SESSION, cwd: "/work/shop", source, git: { branch } };
  const header = { timestamp: new Date(minute(digit)).toISOString(), type: "session_meta", payload };
  return { [`sessions/rollout-2026-12-01T09-00-00-${idOf(digit)}.jsonl`]: jsonLines([header]) };
}

test("a Codex task name names the longest item, and joins a ledger's verdict to its thread", async () => {
  const verdict = { gate: "arch", agent: "/root/look", item: "cart", verdict: "FIX" };
  const team = await teamFrom({
    codex: folderOf(thread(1, "builder", "build_cart_total"), thread(2, "sentinel-arch", "look")),
    workspace: folderOf(
      ledgerFile([
        [0, "item.added", { id: "cart-total" }],
        [5, "attest", verdict],
      ]),
    ),
  });
  expect(team.launches.map(({ itemId }) => itemId)).toEqual(["cart-total", "cart"]);
});

test("a Codex task name can name an item that is a builder's branch", async () => {
  const codex = folderOf(thread(1, "worker", "build", "cart-badge"), thread(2, "reviewer", "review_cart_badge"));
  expect(launchNamed(await teamFrom({ codex }), idOf(2))).toMatchObject({
    itemId: "cart-badge",
    linkedBy: "description",
  });
});

test("with no rollout, a ledger's task path and a hook's thread id are one launch", async () => {
  const start = (at, item) => [at, "seat.started", { role: "builder", agent: `/root/${item}`, session: SESSION, item }];
  const stop = (digit, at) => ({
    timestamp: new Date(minute(at)).toISOString(),
    hook_event_name: "SubagentStop",
    session_id: SESSION,
    turn_id: idOf(digit),
    agent_id: idOf(digit),
    agent_type: "builder",
    model: "gpt-6.1-sol",
  });
  const team = await teamFrom({
    hooks: folderOf({ "hooks.jsonl": jsonLines([stop(1, 2), stop(2, 4)]) }),
    workspace: folderOf(ledgerFile([start(1, "cart"), start(3, "tax")])),
  });
  expect(team.launches).toMatchObject([
    { agentId: idOf(1), model: "gpt-6.1-sol", itemId: "cart" },
    { agentId: idOf(2), model: "gpt-6.1-sol", itemId: "tax" },
  ]);
});
