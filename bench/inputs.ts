// Real folders of transcripts, and generated inputs of several shapes.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { Random } from "../demo/story/random";
import { writeTeam } from "../demo/write-team";
import { append } from "../demo/writers/file";
import { Filler } from "../demo/writers/filler";
import { type Commit, writeHistory } from "../demo/writers/history";
import { Transcript } from "../demo/writers/transcript";
import { getOrCreate } from "../lib/util";
import type { Input } from "./against-peer";
import { ccusage, type Host } from "./measure";
import { addItem, filesUnder } from "./more-work";

export interface Size {
  /** Multiplies each input's usual size. */
  scale: number;
  /** For `copies`: a folder of real transcripts. */
  from?: string;
}

const BEGAN = Date.UTC(2026, 9, 1);
const random = new Random(7);
const filler = new Filler(random);
const times = (count: number, act: (index: number) => void) =>
  Array.from({ length: Math.ceil(count) }, (_, index) => act(index));
const jsonLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export const transcriptsUnder = (folder: string) => filesUnder(folder).filter((file) => /\.jsonl(\.zst)?$/.test(file));

export function transcriptsIn(host: Host, folders: string[], home: string, repos: string[] = []): Input {
  const transcripts = folders.flatMap((folder) => [`--${host}`, folder]);
  const withGit = [...transcripts, ...repos.flatMap((repo) => ["--repo", repo])];
  return {
    files: folders.flatMap(transcriptsUnder),
    sources: repos.length ? { transcripts, "with git": withGit } : { transcripts },
    peer: ccusage(home, host, folders),
  };
}

function writeTranscript(folder: string, sessionId: string, id: string, at: number, turns: number): void {
  const file = join(folder, `projects/shop/${sessionId}/subagents/agent-${id}.jsonl`);
  const setting = { model: "claude-opus-5-5", effort: "high" };
  const agent = { id, type: "builder" };
  const transcript = new Transcript(filler, { file, cwd: "/work/shop", sessionId, agent, setting });
  transcript.user(`Item: ${sessionId.slice(0, 8)}`, at);
  times(turns, (turn) => {
    transcript.work(at + turn * 5000);
    transcript.flush();
  });
}

function writeRollout(folder: string, at: number): void {
  const [id, total] = [random.uuid(), { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, total_tokens: 0 }];
  const lines: [string, object][] = [
    ["session_meta", { id, cwd: "/work/shop", source: "cli" }],
    ["event_msg", { type: "task_started", turn_id: id }],
    ["turn_context", { turn_id: id, model: "gpt-6.1-sol", effort: "high" }],
  ];
  times(60, (turn) => {
    const [input_tokens, output_tokens, call_id] = [20_000 + turn * 1500, random.int(60, 1800), random.base62(20)];
    const cached_input_tokens = input_tokens - 1500;
    const last = { input_tokens, cached_input_tokens, output_tokens, total_tokens: input_tokens + output_tokens };
    const command = JSON.stringify({ cmd: filler.words(6) });
    for (const key of Object.keys(total) as (keyof typeof total)[]) total[key] += last[key];
    lines.push(
      ["response_item", { type: "reasoning", encrypted_content: filler.text("signature", 1150, 1.05) }],
      ["response_item", { type: "function_call", name: "exec_command", call_id, arguments: command }],
      ["response_item", { type: "function_call_output", call_id, output: filler.text("code", 1250, 1.35) }],
      ["event_msg", { type: "token_count", info: { total_token_usage: { ...total }, last_token_usage: last } }],
    );
  });
  const timeOf = (line: number) => new Date(at + line * 1000).toISOString();
  const records = lines.map(([type, payload], line) => ({ timestamp: timeOf(line), type, payload }));
  append(join(folder, `sessions/2026/10/01/rollout-2026-10-01T00-00-00-${id}.jsonl`), jsonLines(records));
}

function hookLines(at: number): string {
  const session = { session_id: random.uuid(), cwd: "/work/shop" };
  const agent = { ...session, agent_id: `a${random.hex(16)}`, agent_type: "reviewer" };
  const toolUse = () => ({
    hook_event_name: "PostToolUse",
    tool_name: "Bash",
    tool_response: { stdout: filler.text("code", 1250, 1.35) },
  });
  const stop = {
    hook_event_name: "SubagentStop",
    model: "claude-opus-5-5",
    last_assistant_message: `Item: SHOP-${at}\nVerdict: PASS`,
  };
  const events = [{ hook_event_name: "SubagentStart" }, ...Array.from({ length: 20 }, toolUse), stop];
  return jsonLines(events.map((event) => ({ timestamp: new Date(at).toISOString(), payload: { ...agent, ...event } })));
}

function commitsOf(count: number): Commit[] {
  const files = new Map<string, string[]>();
  return Array.from({ length: count }, (_, index) => {
    const [path, isFix] = [`src/${random.int(0, 40)}/${random.int(0, 50)}.ts`, index % 10 === 9];
    const lines = getOrCreate(files, path, () => []);
    const place = random.int(0, lines.length);
    const added = Array.from({ length: isFix ? 2 : 6 }, () => `${filler.words(5)}(${index});\n`);
    lines.splice(place, isFix ? 2 : 0, ...added);
    const message = `${isFix ? "fix" : "feat"}: ${filler.words(4)} (#${index + 1})`;
    return { at: BEGAN + index * 120_000, message, files: { [path]: lines.join("") } };
  });
}

const ID = /(?<![0-9a-f])[0-9a-f]{8}(?=(?:-[0-9a-f]{4}){3}-)|(?<=\b(?:msg|req|toolu)_\w{0,40})[A-Za-z0-9]{8}\b/g;

export const GENERATED: Record<string, (folder: string, home: string, size: Size) => Input> = {
  team(folder, home, { scale }) {
    const team = writeTeam({ folder, items: Math.ceil(1100 * scale), seed: 5 });
    const { sources, ...input } = transcriptsIn("claude", [team.claude], home);
    const all = ["--claude", team.claude, "--workspace", team.workspace, "--repo", team.repo];
    return { ...input, sources: { ...sources, "with the ledger and git": all }, grow: () => addItem(team) };
  },
  copies(folder, home, { scale, from = "." }) {
    const files = filesUnder(from).map((file) => ({ path: relative(from, file), text: readFileSync(file, "utf8") }));
    for (let bytes = 0, copy = 0; bytes < 500e6 * scale; copy++) {
      const fresh = new Map<string, string>();
      const renamed = (text: string) => text.replace(ID, (id) => getOrCreate(fresh, id, () => random.hex(8)));
      for (const { path, text } of files) append(join(folder, `projects/${copy}`, renamed(path)), renamed(text));
      bytes += files.reduce((sum, { text }) => sum + text.length, 0);
    }
    return transcriptsIn("claude", [folder], home);
  },
  "small-files"(folder, home, { scale }) {
    times(5000 * scale, (index) => {
      const session = random.uuid();
      times(10, () => writeTranscript(folder, session, `a${random.hex(16)}`, BEGAN + index * 60_000, 1));
    });
    return transcriptsIn("claude", [folder], home);
  },
  "one-file"(folder, home, { scale }) {
    writeTranscript(folder, random.uuid(), `a${random.hex(16)}`, BEGAN, 61_000 * scale);
    return transcriptsIn("claude", [folder], home);
  },
  codex(folder, home, { scale }) {
    times(1400 * scale, (index) => writeRollout(folder, BEGAN + index * 3_600_000));
    return transcriptsIn("codex", [folder], home);
  },
  hooks(folder, _, { scale }) {
    times(3000 * scale, (index) => append(join(folder, `${index % 10}.jsonl`), hookLines(BEGAN + index * 60_000)));
    return { files: filesUnder(folder), sources: { "hook logs": ["--hooks", folder] } };
  },
  commits(folder, _, { scale }) {
    const [claude, repo] = [join(folder, "claude"), join(folder, "shop")];
    writeTranscript(claude, random.uuid(), "a1", BEGAN, 1);
    writeHistory(repo, "https://example.test/acme/shop.git", commitsOf(Math.ceil(50_000 * scale)));
    return { files: filesUnder(folder), sources: { "a repository": ["--claude", claude, "--repo", repo] } };
  },
};
