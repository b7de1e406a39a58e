import { contextOf, totalOf } from "../../lib/model";
import { BRIEFS, type Client, REVIEWS } from "./client";
import type { Api, Request } from "./mock";

const PATCH = "*** Begin Patch\n*** Add File: coupon.txt\n+coupon\n*** End Patch\n";
const SCRIPT = `await tools.apply_patch(${JSON.stringify(PATCH)}); text(await tools.exec_command({cmd: "git status"}))`;

export const say = (text: string) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
export const callTool = (name: string, input: object) => ({
  type: "function_call",
  namespace: "collaboration",
  name,
  arguments: JSON.stringify(input),
});
const spawn = (seat: keyof typeof BRIEFS, task: string, turns: string) =>
  callTool("spawn_agent", { task_name: task, agent_type: seat, fork_turns: turns, message: BRIEFS[seat] });
const followUp = (target: string) => callTool("followup_task", { target, message: "Go on." });

/** The builder is a fork, so its file opens with the session's lines. */
const SESSION = [
  spawn("builder", "build_shop_12", "all"),
  spawn("reviewer", "review", "none"),
  followUp("build_shop_12"),
  followUp("review"),
].flatMap((step) => [step, callTool("wait_agent", { timeout_ms: 20_000 })]);

const threads: unknown[] = [];

function replyTo({ turn }: Request, thread: unknown): object {
  if (!threads.includes(thread)) threads.push(thread);
  const [session, builder] = threads;
  if (thread === session) return SESSION[turn - 1] ?? say("Done.");
  if (thread !== builder) return say(REVIEWS[turn - 1] ?? "Nothing more.");
  return turn === 1 ? { type: "custom_tool_call", name: "exec", input: SCRIPT } : say("Built.");
}

const roleFile = (name: string, model: string, effort: string) => `name = "${name}"
description = "The ${name}."
developer_instructions = "Do as the brief says."
model = "${model}"
model_reasoning_effort = "${effort}"
`;

export const codexConfig = (address: string, project: string) => `model = "gpt-6.2-sol"
model_reasoning_effort = "high"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
[model_providers.mock]
name = "mock"
base_url = "${address}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`;

export const codexApi = (script: typeof replyTo): Api => ({
  path: "/v1/responses",
  hasHourCache: false,
  agentOf: (headers) => String(headers["thread-id"]),
  events(request, headers) {
    const { id, tokens } = request;
    const usage = {
      input_tokens: contextOf(tokens),
      input_tokens_details: { cached_tokens: tokens.cacheRead, cache_write_tokens: tokens.cacheWrite5m },
      output_tokens: tokens.output,
      output_tokens_details: { reasoning_tokens: 20 },
      total_tokens: totalOf(tokens),
    };
    const item = { id: `item_${id}`, call_id: `call_${id}`, ...script(request, headers["thread-id"]) };
    return [
      { type: "response.created", response: { id: `resp_${id}` } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: `resp_${id}`, usage } },
    ];
  },
});

export const codex: Client = {
  name: "codex",
  // Nobody is there to trust the hook, and the only one in this home is the recorder.
  arguments: ["exec", "--dangerously-bypass-hook-trust", "Have the coupon field built and reviewed."],
  environment: () => ({ MOCK_KEY: "dummy" }),
  files: ({ address, project, hooks }) => ({
    ".codex/config.toml": codexConfig(address, project),
    ".codex/hooks.json": JSON.stringify(hooks),
    ".codex/agents/builder.toml": roleFile("builder", "gpt-6.1-terra", "low"),
    ".codex/agents/reviewer.toml": roleFile("reviewer", "gpt-6.2-sol", "xhigh"),
  }),
  api: codexApi(replyTo),
};
