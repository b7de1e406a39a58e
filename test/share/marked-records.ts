// Records of every host in which each prompt, piece of code and tool output holds a marker.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeHistory } from "../../demo/writers/history";
import { answer, start, stop } from "../ingest/hooks/payloads";
import { foldersWith } from "../ingest/hosts";
import { agentFiles, jsonLines, prompt, reply, result, resume, sessionFile, shell, tool } from "../support/claude";
import { tempFolder } from "../support/seatwise";

export const MARKER = "zq7marker";
export const USER = "homeowner";
const cwd = `/home/${USER}/shop`;
const marked = (place) => `${MARKER}-${place} and ${MARKER}.`;
const BRIEF = `${marked("prompt")}\nItem: cart-1\n${marked("prompt")}`;
const REPORT = `Verdict: FIX\nItem: cart-1\n\n- [high] blocks: yes. ${marked("report")}`;

function claude() {
  const description = `Mend ${cwd}/cart.ts and C:\\Users\\${USER}\\cart.ts`;
  const call = tool("Agent", { description, prompt: BRIEF, subagent_type: "reviewer" });
  const work = [
    reply(1, { type: "thinking", thinking: marked("thinking") }),
    reply(
      1,
      tool("Edit", { file_path: `${cwd}/${MARKER}.ts`, old_string: marked("code"), new_string: marked("code") }),
    ),
    reply(1, tool("Write", { file_path: `${cwd}/.wuwei/verdicts/cart-1/quality-1111111.md`, content: REPORT })),
    shell(2, `git commit -m "${marked("command")}" && git push && gh pr create --body "${MARKER}"`, marked("output")),
  ];
  const answered = result(3, call.id, marked("output"), {
    agentId: "a1",
    prompt: BRIEF,
    content: [{ type: "text", text: REPORT }],
  });
  // Each file ends in the middle of something, which a reader carries over to the next ingest.
  const unanswered = [
    reply(5, tool("Agent", { prompt: BRIEF })),
    reply(5, tool("Bash", { command: `git push # ${MARKER}` })),
  ];
  return {
    ...sessionFile([prompt(0, marked("prompt")), ...work, reply(2, call), answered, ...unanswered], { cwd }),
    ...agentFiles("a1", "reviewer", [prompt(2, BRIEF), ...work, reply(3, REPORT), resume(4, BRIEF), reply(5, REPORT)], {
      cwd,
      description,
    }),
    "projects/p/11111111-1111-4111-8111-11111111111f.jsonl": `{"type":"user","message":"${marked("torn")}\n`,
  };
}

function codex() {
  const id = "01a2d7b5-0000-7000-8000-000000000001";
  const lines = [
    [
      "session_meta",
      {
        id,
        cwd,
        instructions: marked("prompt"),
        git: { repository_url: `https://user:${MARKER}@example.test/acme/shop.git` },
      },
    ],
    ["turn_context", { model: "gpt-6.1-sol", effort: "low" }],
    ["response_item", { type: "message", role: "user", content: [{ text: BRIEF }] }],
    [
      "response_item",
      { type: "function_call", call_id: "c1", name: "shell", arguments: JSON.stringify({ cmd: marked("command") }) },
    ],
    ["response_item", { type: "function_call_output", call_id: "c1", output: marked("output") }],
    ["event_msg", { type: "task_complete", last_agent_message: REPORT }],
    [
      "response_item",
      { type: "function_call", call_id: "c2", name: "spawn_agent", arguments: JSON.stringify({ message: BRIEF }) },
    ],
  ];
  const timestamp = "2026-12-01T09:00:00Z";
  return {
    [`sessions/rollout-2026-12-01T09-00-00-${id}.jsonl`]: jsonLines(
      lines.map(([type, payload]) => ({ timestamp, type, payload })),
    ),
  };
}

function grok() {
  const id = "01a2d7b5-0000-7000-8000-000000000002";
  const folder = `sessions/${encodeURIComponent(cwd)}/${id}`;
  const chunk = (who, text) => ({
    timestamp: 1796115600,
    params: { update: { sessionUpdate: `${who}_message_chunk`, content: { text } } },
  });
  return {
    [`${folder}/summary.json`]: JSON.stringify({
      info: { id, cwd },
      session_kind: "subagent",
      session_summary: marked("summary"),
    }),
    [`${folder}/updates.jsonl`]: jsonLines([
      chunk("user", BRIEF),
      chunk("agent", REPORT),
      chunk("agent", marked("report")),
    ]),
  };
}

function cursor() {
  const message = (role, text) => ({ role, message: { content: [{ type: "text", text }] } });
  const path = `projects/home-${USER}-shop/agent-transcripts/c40a9f17-0000-4000-8000-000000000001/subagents/c40a9f17-0000-4000-8000-000000000002.jsonl`;
  return {
    [path]: jsonLines([message("user", `<user_query>\n${BRIEF}\n</user_query>`), message("assistant", REPORT)]),
  };
}

function repository() {
  const [folder, at] = [tempFolder(), Date.UTC(2026, 11, 1, 10)];
  const code = (version) => ({ "src/cart.ts": `export const total = "${marked(`code-${version}`)}";\n` });
  writeHistory(folder, `https://user:${MARKER}@example.test/acme/blog.git`, [
    { at, message: `feat: add the cart (#1)\n\n${marked("body")}\n\nItem: cart-1\n`, files: code(1) },
    { at: at + 1000, message: `fix: the total\n\n${marked("body")}\n`, files: code(2) },
  ]);
  return folder;
}

export function markedRecords() {
  const hooks = [
    answer("a2", "reviewer", BRIEF, { prompt: BRIEF }),
    start("a2", "reviewer"),
    stop("a2", "reviewer", REPORT, { cwd }),
  ];
  const workspace = {
    ".claude/agents/reviewer.md": `---\nname: reviewer\ndescription: ${marked("prompt")}\nmodel: opus\n---\n${marked("prompt")}\n`,
    ".claude/settings.json": JSON.stringify({ effortLevel: "high", env: { API_KEY: MARKER } }),
    ".wuwei/plan.json": JSON.stringify({
      items: [{ id: "cart-1", title: "Add the cart", why: marked("why"), reason: marked("why") }],
    }),
  };
  const files = {
    claude: claude(),
    codex: codex(),
    grok: grok(),
    cursor: cursor(),
    hooks: { "hooks.jsonl": jsonLines(hooks) },
    workspace,
  };
  return { ...foldersWith(files), repo: repository() };
}

/** Puts the marker into every prompt, edit and tool result of an invented team's transcripts. */
export function markTranscripts(folder) {
  for (const name of readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".jsonl"))) {
    const text = readFileSync(join(folder, name), "utf8");
    const starts = /"(?:old_string|new_string|command)":"|"tool_result","content":"|Item: SHOP-\d+\\n\\n/g;
    writeFileSync(join(folder, name), text.replace(starts, `$&${MARKER} `));
  }
}
