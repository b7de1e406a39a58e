export const SESSION = "6c144f89-0000-4000-8000-000000000001";
export const BUILDER = "a000000000000b001";
export const GATE = "a000000000000c002";

export const event = (name, fields = {}) => ({
  session_id: SESSION,
  cwd: "/work/shop",
  hook_event_name: name,
  ...fields,
});

export const start = (agent, type) => event("SubagentStart", { agent_id: agent, agent_type: type });

export const stop = (agent, type, message, fields = {}) =>
  event("SubagentStop", {
    agent_id: agent,
    agent_type: type,
    model: "claude-sonnet-5-5",
    effort: { level: "low" },
    stop_hook_active: false,
    last_assistant_message: message,
    ...fields,
  });

/** The model and effort at the top are the caller's. */
export const answer = (agent, type, prompt, result = {}) =>
  event("PostToolUse", {
    model: "claude-opus-5-5",
    effort: { level: "high" },
    tool_name: "Agent",
    tool_use_id: `toolu_${agent}`,
    tool_input: { subagent_type: type, description: `Run the ${type}`, prompt, model: "sonnet" },
    tool_response: {
      status: "async_launched",
      agentId: agent,
      resolvedModel: "claude-sonnet-5-5",
      totalTokens: 9,
      ...result,
    },
  });

export const verdict = (word, head) => `Verdict: ${word}\nItem: cart-1\nHead: ${head}\n\nThe naïve sum is off.`;

/** Build, FIX, mend, PASS. */
export const FIX_ROUND = [
  event("SessionStart", { source: "startup" }),
  answer(BUILDER, "builder", "Model: sonnet low (builder light)\nItem: cart-1\nAdd the naïve sum."),
  start(BUILDER, "builder"),
  event("PostToolUse", { agent_id: BUILDER, tool_name: "Bash", tool_response: { stdout: "ok" } }),
  stop(BUILDER, "builder", "Built the naïve sum."),
  start(GATE, "reviewer"),
  stop(GATE, "reviewer", verdict("FIX", "1111111a")),
  start(BUILDER, "builder"),
  stop(BUILDER, "builder", "Mended."),
  start(GATE, "reviewer"),
  stop(GATE, "reviewer", verdict("PASS", "2222222b")),
];

export const codexEvent = (name, turn, message = undefined) =>
  event(name, {
    agent_id: GATE,
    agent_type: "reviewer",
    model: "gpt-6.2-sol",
    turn_id: turn,
    last_assistant_message: message,
  });

export const grokEvent = (name, fields) =>
  event(name, {
    subagentId: GATE,
    subagentType: "reviewer",
    timestamp: "2027-01-02T18:42:29.876790051+00:00",
    ...fields,
  });

export const cursorEvent = (name, task, fields) => ({
  hook_event_name: name,
  conversation_id: SESSION,
  model: "composer-2.5",
  workspace_roots: ["/work/shop"],
  subagent_type: "reviewer",
  task,
  ...fields,
});
