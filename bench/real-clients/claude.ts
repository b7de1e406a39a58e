import { BRIEFS, type Client, REVIEWS } from "./client";
import type { Api, Request } from "./mock";

const AGENT = "x-claude-code-agent-id";
type Seat = keyof typeof BRIEFS;
type Reply = string | { name: string; input: object };

const seats = new Map<Seat, string>();

const launch = (seat: Seat): Reply => ({
  name: "Agent",
  input: { subagent_type: seat, description: `Run the ${seat}`, prompt: BRIEFS[seat], run_in_background: false },
});
const resume = (seat: Seat): Reply => ({
  name: "SendMessage",
  input: { to: seats.get(seat), summary: "Once more", message: "Go on." },
});

function replyTo({ body, turn }: Request, agent: string | undefined): Reply {
  if (!agent)
    return [launch("builder"), launch("reviewer"), resume("builder"), resume("reviewer")][turn - 1] ?? "Done.";
  const seat = body.includes("Judge the change.") ? "reviewer" : "builder";
  seats.set(seat, agent);
  if (seat === "reviewer") return REVIEWS[turn - 1] ?? "Nothing more.";
  return turn === 1 ? { name: "Bash", input: { command: "git switch -c coupon" } } : "Built.";
}

const agentFile = (name: Seat, model: string, effort: string) =>
  `---\nname: ${name}\ndescription: The ${name}.\nmodel: ${model}\neffort: ${effort}\n---\nDo as the brief says.\n`;

export const claudeApi = (script: typeof replyTo): Api => ({
  path: "/v1/messages",
  hasHourCache: true,
  agentOf: (headers) => String(headers[AGENT] ?? headers["x-claude-code-session-id"]),
  events(request, headers) {
    const { id, tokens, body } = request;
    const reply = script(request, headers[AGENT]?.toString());
    const usage = {
      input_tokens: tokens.input,
      output_tokens: 1,
      cache_read_input_tokens: tokens.cacheRead,
      cache_creation_input_tokens: tokens.cacheWrite5m + tokens.cacheWrite1h,
      cache_creation: {
        ephemeral_5m_input_tokens: tokens.cacheWrite5m,
        ephemeral_1h_input_tokens: tokens.cacheWrite1h,
      },
    };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: JSON.parse(body).model, usage };
    const [block, delta, reason] =
      typeof reply === "string"
        ? [{ type: "text", text: "" }, { type: "text_delta", text: reply }, "end_turn"]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: reply.name, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
            "tool_use",
          ];
    return [
      { type: "message_start", message: { ...message, content: [], stop_reason: null } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: reason }, usage: { output_tokens: tokens.output } },
      { type: "message_stop" },
    ];
  },
});

export const claude: Client = {
  name: "claude",
  arguments: ["-p", "Have the coupon field built and reviewed."],
  environment: (address) => ({
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: address,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  }),
  files: ({ hooks }) => ({
    ".claude/settings.json": JSON.stringify({
      ...hooks,
      permissions: { defaultMode: "default", allow: ["Agent", "SendMessage", "Bash(git switch:*)"] },
    }),
    ".claude/agents/builder.md": agentFile("builder", "sonnet", "low"),
    ".claude/agents/reviewer.md": agentFile("reviewer", "opus", "high"),
  }),
  api: claudeApi(replyTo),
};
