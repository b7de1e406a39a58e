// One small file of every kind that Seatwise reads from hosts and workspaces.
import { join } from "node:path";
import { codexEvent, cursorEvent, FIX_ROUND, grokEvent } from "../ingest/hooks/payloads";
import {
  agentFiles,
  briefly,
  edit,
  jsonLines,
  ledgerFile,
  minute,
  OPUS,
  prompt,
  reply,
  result,
  resume,
  SESSION,
  sessionFile,
  shell,
  tool,
} from "./claude";
import { tempFolder, writeFiles } from "./seatwise";

const timestamp = new Date(minute(3)).toISOString();
const indented = (value) => JSON.stringify(value, null, 2);

function claude() {
  const call = tool("Agent", {
    subagent_type: "builder",
    description: "Build cart",
    prompt: "Item: cart",
    model: "opus",
  });
  const iterations = [{ type: "advisor_message", output_tokens: 5, model: OPUS }];
  const compaction = { type: "attachment", sessionId: SESSION, timestamp };
  return {
    ...sessionFile([
      prompt(0, "Go"),
      reply(1, call),
      { type: "progress", parentToolUseID: call.id, data: { agentId: "b1", message: reply(2, "Copy") } },
      result(9, call.id, "Done", { agentId: "b1", resolvedModel: OPUS }),
      { type: "pr-link", prNumber: 7, prRepository: "acme/shop", timestamp },
    ]),
    ...agentFiles("b1", "builder", [
      prompt(1, "Item: cart"),
      edit(2),
      shell(3, "git push origin cart"),
      resume(6),
      reply(7, "Done", { usage: { iterations } }),
    ]),
    ...briefly("g1", "sentinel-quality", 4, "Item: cart", "Verdict: FIX\nHead: aaaaaaa"),
    [`projects/p/${SESSION}/workflows/wf.json`]: indented({
      runId: "wf",
      workflowName: "ship-it",
      workflowProgress: [{ agentId: "w1", label: "phase1:critic" }],
    }),
    [`projects/p/${SESSION}/subagents/model-calls/calls.jsonl.record`]: jsonLines([
      { ...compaction, uuid: "s", attachment: { sent: { model: OPUS, from: { runs: [{ agentId: "b1" }] } } } },
      { ...compaction, uuid: "c", parentUuid: "s", attachment: { came: { usage: { output_tokens: 9 } } } },
    ]),
  };
}

function codex() {
  const id = "01a2d7b5-0000-7000-8000-000000000009";
  const usage = { input_tokens: 90, cached_input_tokens: 40, output_tokens: 9 };
  const source = { subagent: { thread_spawn: { agent_role: "reviewer", agent_path: "/root/review_cart" } } };
  const lines = [
    ["session_meta", { id, session_id: SESSION, cwd: "/work/shop", source, git: { branch: "cart" } }],
    ["event_msg", { type: "task_started", turn_id: id }],
    ["turn_context", { turn_id: id, model: "gpt-6.1-sol", effort: "low" }],
    ["response_item", { type: "function_call", call_id: "c", name: "spawn_agent", arguments: '{"message":"Look"}' }],
    ["token_usage_record", { response_id: "r", turn_id: id, usage }],
    ["event_msg", { type: "token_count", info: { total_token_usage: usage, last_token_usage: usage } }],
    ["event_msg", { type: "task_complete", last_agent_message: "LGTM" }],
  ];
  return {
    [`sessions/rollout-2026-12-01T09-00-00-${id}.jsonl`]: jsonLines(
      lines.map(([type, payload]) => ({ timestamp, type, payload })),
    ),
  };
}

function grok() {
  const [parent, child] = [1, 2].map((digit) => `01a2d7b5-0000-7000-8000-00000000000${digit}`);
  const completed = {
    sessionUpdate: "turn_completed",
    prompt_id: "p",
    usage: { modelUsage: { "grok-4.5": { inputTokens: 30, outputTokens: 3, modelCalls: 1 } } },
  };
  const folder = (id, session_kind, updates) => ({
    [`sessions/shop/${id}/summary.json`]: indented({
      info: { id, cwd: "/work/shop" },
      session_kind,
      current_model_id: "grok-4.5",
    }),
    [`sessions/shop/${id}/updates.jsonl`]: jsonLines(
      updates.map((update, at) => ({
        timestamp: minute(at) / 1000,
        params: { update, _meta: { eventId: `${id}-${at}` } },
      })),
    ),
  });
  return {
    ...folder(parent, "main", [
      { sessionUpdate: "subagent_spawned", child_session_id: child, parent_prompt_id: "p" },
      completed,
    ]),
    ...folder(child, "subagent", [completed]),
    [`sessions/shop/${parent}/subagents/${child}/meta.json`]: indented({
      child_session_id: child,
      parent_session_id: parent,
      subagent_type: "qa",
      prompt: "Item: cart",
    }),
    [`sessions/shop/${parent}/subagents/${child}/output.json`]: indented({ output: "Verdict: PASS" }),
  };
}

function cursor() {
  const line = (role, part) => ({ role, message: { content: [part] } });
  const query = line("user", {
    type: "text",
    text: "<timestamp>Tuesday, Dec 1, 2026, 9:06 AM (UTC)</timestamp>\n<user_query>\nItem: tax\n</user_query>",
  });
  const folder = `projects/work-shop/agent-transcripts/${SESSION.replaceAll("1", "5")}`;
  return {
    [`${folder}/${SESSION.replaceAll("1", "5")}.jsonl`]: jsonLines([
      query,
      line("assistant", tool("Task", { prompt: "Item: tax", subagent_type: "reviewer" })),
    ]),
    [`${folder}/subagents/c1.jsonl`]: jsonLines([query, line("assistant", { type: "text", text: "Verdict: PASS" })]),
  };
}

const hooks = () => ({
  "bare.jsonl": jsonLines([
    ...FIX_ROUND,
    codexEvent("SubagentStop", "t", "LGTM"),
    grokEvent("SubagentStart", {}),
    cursorEvent("subagentStop", "Item: tax", {}),
  ]),
  "rotating.json": indented({ entries: FIX_ROUND.slice(0, 5).map((payload) => ({ ...payload, timestamp })) }),
});

const workspace = () => ({
  ...ledgerFile([
    [0, "item.added", { id: "cart", tier: "light", repo: "acme/shop" }],
    [1, "seat.started", { role: "builder", agent: "b1", session: SESSION, model: OPUS, effort: "high", item: "cart" }],
    [
      5,
      "attest",
      { gate: "quality", agent: "g1", item: "cart", head: "aaaaaaa", verdict: "FIX", blocking: 1, pr: "acme/shop#7" },
    ],
    [7, "seat.stopped", { role: "builder", agent: "b1", session: SESSION, tokens: 400 }],
    [9, "item.done", { id: "cart", reason: "merged as acme/shop#7 (abcdef1)" }],
  ]),
  ".wuwei/plan.json": indented({
    items: [{ id: "tax", title: "Tax", why: "After cart", prs: ["acme/shop#8"], added: timestamp }],
  }),
  ".wuwei/config.toml": 'repos = ["acme/shop"]\n[models]\n"builder light" = "opus max"\n',
  ".claude/agents/reviewer.md": "---\nname: reviewer\nmodel: opus\neffort: high\nmaxTurns: 9\n---\n",
  ".claude/settings.json": indented({ autoCompactWindow: 100, env: { CLAUDE_CODE_EFFORT_LEVEL: "low" } }),
  ".codex/agents/reviewer.toml": 'name = "reviewer"\nmodel = "gpt-6.1-sol"\nmodel_reasoning_effort = "high"\n',
  "Plans.md":
    "| Task | Text | Status |\n|---|---|---|\n| 12.1 | Tax | cc:done [abcdef1] |\n- [ ] 12.1.fix: Again `cc:todo`\n",
  ".claude/state/repair-loop/12.1.json": indented({
    task: "12.1",
    iterations: [{ iteration: 1, verdict: "APPROVE", recorded_at: timestamp, findings: [{ severity: "minor" }] }],
  }),
  ".anti-hall/ship-it/coupons/STATE.json": indented({ escalations: 0, phases: [{ label: "phase1", gate: "locked" }] }),
});

export function everyKindOfRecord(folder = tempFolder()) {
  const kinds = Object.entries({ claude, codex, grok, cursor, hooks, workspace });
  return {
    folder,
    sources: Object.fromEntries(kinds.map(([kind, files]) => [kind, writeFiles(join(folder, kind), files())])),
  };
}
