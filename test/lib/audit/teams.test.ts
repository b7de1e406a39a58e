import { describe, expect, test } from "vitest";
import { agentFile, Shop } from "../../support/shop";

describe("Claude Code Harness", () => {
  const harness = () =>
    new Shop().save("Plans.md", ["1.1", "1.2", "1.3"].map((id) => `- [ ] ${id}: Task \`cc:wip\`\n`).join(""));
  const loop = (shop, task, iterations, max_iterations = 3) =>
    shop.save(`.claude/state/repair-loop/${task}.json`, JSON.stringify({ task, max_iterations, iterations }));
  const changes = (count) => Array(count).fill({ verdict: "REQUEST_CHANGES", findings: [{ severity: "major" }] });

  test("a task has no more reviews than its own loop allows", async () => {
    const shop = harness();
    loop(shop, "1.1", changes(4));
    loop(shop, "1.2", changes(3));
    loop(shop, "1.3", changes(4), 5);
    expect(await shop.findings("too-many-rounds")).toMatchObject([{ on: "1.1", detail: "4 reviews, of 3 allowed." }]);
  });

  test("no approval holds a blocking finding", async () => {
    const shop = harness();
    loop(shop, "1.1", [{ verdict: "APPROVE", findings: [{ severity: "critical" }] }]);
    loop(shop, "1.2", [{ verdict: "APPROVE", findings: [{ severity: "minor" }] }]);
    expect(await shop.subjects("approved-with-blocker")).toEqual(["1.1"]);
  });

  test("no agent reviews its own edits", async () => {
    const review = { brief: "task_id: 1.1", report: "Verdict: APPROVE" };
    const shop = harness()
      .launch("edited", "claude-code-harness:reviewer", "claude-sonnet-5 xhigh", { ...review, edits: true })
      .launch("read", "claude-code-harness:reviewer", "claude-sonnet-5 xhigh", review);
    expect(await shop.subjects("self-review")).toEqual(["edited"]);
  });

  test("Codex's config sets no default agent and a depth of 1", async () => {
    const config = '[agents]\nmax_depth = 2\ndefault_subagent_model = "gpt-6-luna"\n';
    const [wrong, right, other] = [
      harness().save(".codex/config.toml", config),
      harness().save(".codex/config.toml", "[agents]\nmax_depth = 1\n"),
      new Shop().save(".codex/config.toml", config),
    ];
    const counts = async (shop) => [
      (await shop.findings("nested-agents")).length,
      (await shop.findings("flattened-table")).length,
    ];
    expect([await counts(wrong), await counts(right), await counts(other)]).toEqual([
      [1, 1],
      [0, 0],
      [0, 0],
    ]);
  });
});

describe("anti-hall", () => {
  const GATES = { reviewer: "sonnet xhigh", auditor: "opus high", critic: "opus high" };
  const plan = (labels, escalations = 0) =>
    new Shop().save(
      ".anti-hall/ship-it/cart/STATE.json",
      JSON.stringify({ escalations, phases: labels.map((label) => ({ label, gate: "locked" })) }),
    );
  const spawn = (shop, label, ran, options = {}) =>
    shop.launch(`${options.run ?? ""}${label.replace(":", "-")}`, "workflow-subagent", ran, { label, ...options });
  const round = (shop, phase, gates = GATES, options = {}) => {
    for (const [seat, ran] of Object.entries(gates)) spawn(shop, `${phase}:${seat}`, ran, options);
  };

  test("no review runs below high, and no fallback gate below Opus", async () => {
    const shop = plan(["p1", "p2"]);
    round(shop, "p1");
    round(shop, "p2", { reviewer: "sonnet medium", auditor: "opus high", critic: "sonnet medium" });
    expect(await shop.subjects("floor")).toEqual(["p2-critic", "p2-reviewer"]);
  });

  test("the reviewer differs from the builder, whatever the other gates ran on", async () => {
    const shop = plan(["p1", "p2"]);
    round(spawn(shop, "p1", "sonnet high"), "p1");
    round(spawn(shop, "p2", "sonnet high"), "p2", { ...GATES, reviewer: "opus xhigh" });
    expect(await shop.subjects("same-model-gates")).toEqual(["cart/p1"]);
  });

  test("every spawn names a model, and none runs on max", async () => {
    const shop = plan(["p1", "p2", "p3"]);
    spawn(shop, "p1", "sonnet high", { meta: { model: "claude-sonnet-5-5", modelNotNamed: true } });
    spawn(shop, "p2", "sonnet max", { meta: { model: "sonnet" } });
    spawn(shop, "p3", "sonnet high");
    expect([await shop.subjects("unnamed-model"), await shop.subjects("max-effort")]).toEqual([["p1"], ["p2"]]);
  });

  test("the final round has all three gates", async () => {
    const shop = plan(["p1", "p2"]);
    round(shop, "p1", { reviewer: GATES.reviewer });
    round(shop, "p2");
    round(shop, "p1", GATES, { run: "wf_2" });
    round(shop, "p2", { reviewer: GATES.reviewer }, { run: "wf_2" });
    expect(await shop.findings("missing-gate")).toMatchObject([{ on: "cart/p2", detail: "No auditor or critic." }]);
  });

  test.each([
    [9, 2, []],
    [10, 2, ["10 rounds."]],
    [1, 3, ["3 escalations."]],
  ])("%i rounds and %i escalations", async (rounds, escalations, details) => {
    const shop = plan(["p1"], escalations);
    for (let count = 0; count < rounds; count++) round(shop, "p1", GATES, { run: `wf_${count}` });
    expect((await shop.findings("too-many-rounds")).map(({ detail }) => detail)).toEqual(details);
  });
});

describe("the ontology-atlas convention", () => {
  const shopWith = (brief) =>
    new Shop()
      .save(".claude/agents/implementer.md", agentFile("implementer", "model: sonnet, tools: Read, maxTurns: 150"))
      .save(".claude/agents/reviewer.md", agentFile("reviewer", "model: opus, tools: Read"))
      .launch("slice", "implementer", "sonnet medium", { brief })
      .launch("cheap-lookup", "Explore", "haiku low")
      .launch("dear-lookup", "Explore", "opus high", { call: null })
      .launch("debugging", "general-purpose", "opus high", { description: "Debug the failing total" })
      .launch("notes", "general-purpose", "opus high", { description: "Write the notes" });

  test("agent files set limits, and lookups and debugging go to their seats", async () => {
    const shop = shopWith("# Brief: cart");
    expect(await shop.findings("open-agent-file")).toMatchObject([
      { detail: ".claude/agents/reviewer.md has no maxTurns." },
    ]);
    expect(await shop.subjects("wrong-seat")).toEqual(["dear-lookup", "debugging"]);
  });

  test("another team is not held to it", async () => {
    const shop = shopWith("Build the cart.");
    expect([await shop.findings("open-agent-file"), await shop.findings("wrong-seat")]).toEqual([[], []]);
  });
});
