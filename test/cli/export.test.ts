import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeTeam } from "../../demo/write-team";
import { writeHistory } from "../../demo/writers/history";
import { DAY } from "../../lib/util";
import { seatwise, sourceArgs, tempFolder, writeFiles } from "../support/seatwise";

const START = Date.UTC(2026, 9, 1);
const AGENT_FILE = ".claude/agents/developer.md";
const agentFile = (model, effort) =>
  `---\r\nname: developer\r\nmodel: ${model} # ours\r\neffort: ${effort}\r\n---\r\n\r\nWork on a new branch.\r\n`;

function transcript({ cwd, sessionId, agentId, branch, model, effort, at }) {
  const line = (type, message, offset) => {
    const timestamp = new Date(at + offset).toISOString();
    const place = { cwd, sessionId, agentId, isSidechain: true, gitBranch: branch };
    return `${JSON.stringify({ type, message, effort, timestamp, uuid: `${agentId}-${offset}`, ...place })}\n`;
  };
  const usage = { input_tokens: 1000, output_tokens: 10_000 };
  const answer = (block, offset) =>
    line(
      "assistant",
      { id: `msg_${agentId}${offset}`, model, content: [block], stop_reason: "end_turn", usage },
      offset,
    );
  return [
    line("user", { role: "user", content: "Build the next ticket." }, 0),
    answer({ type: "tool_use", id: `toolu_${agentId}`, name: "Edit", input: { file_path: `${cwd}/a.ts` } }, 1000),
    answer({ type: "text", text: "Built." }, 2000),
  ].join("");
}

/** A team with only agent files, branches and git: two items on its table's setting, then `trials` on Sonnet. */
function writePlainTeam(claude, name, trials) {
  const cwd = join(tempFolder(), name);
  const commits = [{ at: START - DAY, message: "Start", files: { [AGENT_FILE]: agentFile("opus", "high") } }];
  for (let index = 0; index < trials + 2; index++) {
    const [model, effort] = index < 2 ? ["claude-opus-5-5", "high"] : ["claude-sonnet-5-5", "medium"];
    const [agentId, branch, at] = [`a${name}${index}`, `feat/SHOP-${index + 1}-part`, START + index * DAY];
    const base = `projects/${name}/${name}/subagents/agent-${agentId}`;
    writeFiles(claude, {
      [`${base}.jsonl`]: transcript({ cwd, sessionId: name, agentId, branch, model, effort, at }),
      [`${base}.meta.json`]: JSON.stringify({ agentType: "developer" }),
    });
    commits.push({
      at: at + DAY / 2,
      message: `SHOP-${index + 1}: add a part`,
      files: { [`part${index}.ts`]: "run();\n" },
    });
  }
  writeHistory(cwd, `https://example.test/acme/${name}.git`, commits);
  return cwd;
}

function commandsOn(sources) {
  const args = [...sourceArgs(sources), "--db", join(tempFolder(), "store.db")];
  return {
    run: (...words) => seatwise([...words, ...args]),
    proposals: () => seatwise(["report", "--json", ...args]).json().proposals,
  };
}

test("a plain team goes from transcripts and git to a patch of its agent file, beside another project", () => {
  const claude = tempFolder();
  const [shop, blog] = [writePlainTeam(claude, "shop", 10), writePlainTeam(claude, "blog", 9)];
  const { run, proposals } = commandsOn({ claude, workspace: [shop, blog], repo: [shop, blog] });
  expect(proposals()).toMatchObject([
    { project: "acme/shop", seat: "developer", status: "ready", merged: 10, escapes: 0, young: true },
    { project: "acme/blog", seat: "developer", status: "collecting", merged: 9 },
  ]);
  expect(run("export", "--format", "patch", "--project", "blog")).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("it needs 1 more"),
  });

  execFileSync("git", ["apply"], { cwd: shop, input: run("export", "--format", "patch").stdout, stdio: "pipe" });
  expect(readFileSync(join(shop, AGENT_FILE), "utf8")).toBe(agentFile("claude-sonnet-5-5", "medium"));
  expect(proposals()).toMatchObject([{ project: "acme/blog" }]);
});

test("a WUWEI team's patch applies, and its changes are then no longer proposed", () => {
  const { claude, workspace, repo } = writeTeam({ folder: tempFolder(), endsAt: START, days: 60, textScale: 0 });
  const { run, proposals } = commandsOn({ claude, workspace, repo });
  const ready = proposals().filter(({ status }) => status === "ready");
  expect(ready.length).toBeGreaterThan(0);
  expect(run("report").stdout).toMatch(/^\s*ready +builder standard: opus-5-5 medium → sonnet-5-5 medium$/m);

  execFileSync("git", ["apply"], { cwd: workspace, input: run("export", "--format", "patch").stdout });
  const left = proposals().map(({ id }) => id);
  expect(ready.filter(({ id }) => left.includes(id))).toEqual([]);
  expect(left.length).toBeGreaterThan(0);
});
