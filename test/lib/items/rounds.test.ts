import { expect, test } from "vitest";
import {
  agentFiles,
  briefly,
  folderOf,
  itemNamed,
  minute,
  prompt,
  reply,
  resume,
  SESSION,
  teamOf,
  tool,
} from "../../support/claude";
import { teamFrom } from "../../support/seatwise";

const gate = (id, at, report, type = "reviewer") => briefly(id, type, at, "Item: cart", report);
const builder = (...resumes) =>
  agentFiles("b1", "builder", [
    prompt(0, "Item: cart"),
    reply(1, "Done"),
    ...resumes.flatMap((at) => [resume(at), reply(at, "Verdict: FIX was mended")]),
  ]);
const roundsOf = async (...files) => itemNamed(await teamOf(...files), "cart").fixRounds;

test("unreviewed is not passed, and unclear words are no verdict", async () => {
  expect(await roundsOf(builder())).toBeNull();
  expect(await roundsOf(builder(), gate("g1", 2, "No blockers that I can see."))).toBeNull();
  expect(await roundsOf(builder(5, 9), gate("g1", 2, "LGTM"))).toBe(0);
});

test("with no heads, FIX verdicts are one round until a builder runs", async () => {
  const gates = [gate("g1", 2, "Verdict: FIX"), gate("g2", 4, "Request changes"), gate("g3", 10, "Verdict: FIX")];
  expect(await roundsOf(builder(), ...gates)).toBe(1);
  expect(await roundsOf(builder(7), ...gates)).toBe(2);
});

test("with heads, each head is a round, even if its gate lifted the FIX", async () => {
  const on = (head, verdict) => `Verdict: ${verdict}\nHead: ${head}`;
  const gates = [
    gate("g1", 2, on("aaaaaaa", "FIX")),
    gate("g2", 6, on("aaaaaaa111", "FIX")),
    gate("g3", 8, on("aaaaaaa", "PASS")),
  ];
  expect(await roundsOf(builder(5), ...gates)).toBe(1);
  expect(await roundsOf(builder(), ...gates, gate("g4", 10, on("bbbbbbb", "FIX")))).toBe(2);
});

test("Harness: a review in a report and in the repair loop is one, and one that no launch gave counts too", async () => {
  const iteration = (at, verdict, ...severities) => ({
    verdict,
    recorded_at: new Date(minute(at)).toISOString(),
    findings: severities.map((severity) => ({ severity })),
  });
  const workspace = folderOf({
    "Plans.md":
      "| Task | Text | DoD | Depends | Status |\n|---|---|---|---|---|\n| 12.1 | Cart | x | - | CC:Done |\n- [ ] 12.10: Tax `cc:wip`\n",
    ".claude/state/repair-loop/12.1.json": JSON.stringify({
      task: "12.1",
      iterations: [
        iteration(4, "REQUEST_CHANGES", "major", "minor"),
        iteration(6, "REQUEST_CHANGES", "critical"),
        iteration(8, "APPROVE"),
      ],
    }),
  });
  const claude = folderOf(
    briefly("w1", "claude-code-harness:worker", 0, "task_id: 12.1", "Done"),
    briefly(
      "r1",
      "claude-code-harness:reviewer",
      2,
      "See contracts/12.1.sprint-contract.json",
      '{"verdict":"REQUEST_CHANGES"}',
    ),
  );
  const team = await teamFrom({ claude, workspace });
  const task = itemNamed(team, "12.1");
  expect(task).toMatchObject({ status: "done", fixRounds: 2 });
  expect(task.verdicts.map(({ launch, blocking }) => [launch?.agentId, blocking])).toEqual([
    ["r1", 1],
    [undefined, 1],
    [undefined, 0],
  ]);
  expect(itemNamed(team, "12.10")).toMatchObject({ status: "open", parts: [] });
});

test("anti-hall: labels name the seats, and an argument or a review of another head is no verdict", async () => {
  const labels = {
    r1: "round-1:reviewer-1",
    r2: "round-1:auditor-1(opus)",
    r3: "round-1:critic-1:argue",
    c1: "round-1:context-pack",
  };
  const heads = { r1: "abcdef12", r2: "99999999", r3: "abcdef12", c1: "abcdef12" };
  const agents = Object.keys(labels).map((id, at) =>
    agentFiles(id, "workflow-subagent", [
      prompt(at, "Review branch `tax` at abcdef12"),
      reply(at, tool("StructuredOutput", { verdict: "HOLD", checkedSHA: heads[id] })),
    ]),
  );
  const workflowProgress = Object.entries(labels).map(([agentId, label]) => ({ agentId, label }));
  const team = await teamOf(...agents, {
    [`projects/p/${SESSION}/workflows/wf_1.json`]: JSON.stringify({
      runId: "wf_1",
      workflowName: "deadly-loop",
      workflowProgress,
    }),
  });
  expect(team.launches.map(({ seat }) => seat)).toEqual(["reviewer", "auditor", "critic", "context"]);
  expect(team.items).toMatchObject([{ id: "tax", fixRounds: 1, verdicts: [{ seat: "reviewer" }] }]);
});
