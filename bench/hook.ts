// What the hook adds to Node's own start: `npx tsx bench/hook.ts`, after a build. The client waits for it at each call.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Call, seatwise } from "./measure";
import { Results } from "./results";

const ROUNDS = 100;
const BUILDER = "---\nname: builder\nmodel: opus\neffort: high\n---\n";
const scratch = mkdtempSync(join(tmpdir(), "seatwise-bench-"));
const project = join(scratch, "shop");

function save(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function run({ program, args, env }: Call, input = ""): string {
  const environment = { ...env, NODE_ENV: "production", AI_AGENT: "claude-code_2-1-358_harness" } as const;
  const { status, stdout, stderr } = spawnSync(program, args, { env: environment, input, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

function hookWithTrial(home: string): Call {
  run(seatwise(home, ["trial", "start", "builder", "--to", "sonnet low", "--project", "shop", "--workspace", project]));
  return seatwise(home, ["hook"]);
}

const callFor = (item: number) =>
  JSON.stringify({
    hook_event_name: "PreToolUse",
    session_id: "session",
    cwd: project,
    tool_name: "Agent",
    tool_use_id: `toolu_${item}`,
    tool_input: { subagent_type: "builder", prompt: `Item: SHOP-${item}\n${"Build it well. ".repeat(300)}` },
  });

try {
  save(join(project, ".claude/agents/builder.md"), BUILDER);
  spawnSync("git", ["init", project]);
  save(join(scratch, "configured/.config/seatwise/config.toml"), "[rule]\nmerged_items = 10\n");
  const calls: Record<string, Call> = {
    "Node alone": { program: process.execPath, args: [join(scratch, "empty.cjs")], env: {} },
    "No trial": seatwise(join(scratch, "idle"), ["hook"]),
    "A running trial": hookWithTrial(join(scratch, "plain")),
    "A running trial and a config file": hookWithTrial(join(scratch, "configured")),
  };
  save(join(scratch, "empty.cjs"), "");
  const results = new Results();
  let changed = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, call] of Object.entries(calls)) {
      const began = performance.now();
      if (run(call, callFor(round))) changed++;
      results.add(name, performance.now() - began);
    }
  }
  if (!changed) throw new Error("The hook changed no call, so no trial was timed.");
  results.print("Hook on a call", "ms", "Node alone");
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
