import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hostSettings, tableVersions } from "../../../lib/reports/routing/versions";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";

const AGENT = "---\nname: dev\nmodel: opus\neffort: high\n---\nmodel: haiku\n";

async function read(files) {
  const team = await teamFrom({ workspace: writeFiles(tempFolder(), files) });
  const [project] = team.projects;
  return {
    team,
    project,
    rows: (form) => tableVersions(project, form).at(-1).rows,
    problems: team.sources.flatMap((source) => source.problems),
  };
}

test.each([
  ["plain", AGENT],
  ["a byte order mark and CRLF", `\uFEFF${AGENT.replaceAll("\n", "\r\n")}`],
  ["carriage returns alone", AGENT.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\uFEFF${AGENT}`, "utf16le")],
  ["blank lines and trailing spaces", `\n${AGENT.replaceAll("\n", "  \n\n")}`],
  ["quotes and comments", "---\nname: 'dev'\n# model: haiku\nmodel: \"opus\" # why\neffort:\n  high\n---"],
  ["a description that is no valid YAML", AGENT.replace("model", "description: Use: when [x\n<example>\nmodel")],
  ["a nested key", AGENT.replace("high", "high\nhooks:\n  model: haiku")],
])("reads an agent file with %s", async (_, text) => {
  const { rows, problems } = await read({ ".claude/agents/team/dev.md": text, ".claude/agents/README.md": "# Ours" });
  expect(rows("claude")).toMatchObject([
    { seat: "dev", model: "opus", effort: "high", file: ".claude/agents/team/dev.md" },
  ]);
  expect(problems).toEqual([]);
});

test("reads the other hosts' agents", async () => {
  const { rows } = await read({
    ".codex/agents/a.toml": 'name = "builder"\nmodel = "gpt-6-luna"\nmodel_reasoning_effort = "max"\n',
    ".cursor/agents/a.md": "---\nmodel: gpt-5.5[effort=high]\n---\n",
    ".grok/agents/explore.md": "---\nmodel: grok-4.5\n---\n",
  });
  expect(rows("codex")).toMatchObject([{ seat: "builder", model: "gpt-6-luna", effort: "max" }]);
  expect(rows("cursor")).toMatchObject([{ seat: "a", model: "gpt-5.5", effort: "high" }]);
  expect(rows("grok")).toMatchObject([{ seat: "explore", model: "grok-4.5" }]);
});

test("names an agent file that Claude Code ignores or hides", async () => {
  const { rows, problems } = await read({
    ".claude/agents/a.md": AGENT,
    ".claude/agents/b.md": AGENT,
    ".claude/agents/c.md": AGENT.replace("name: dev\n", ""),
  });
  expect(rows("claude").map(({ seat }) => seat)).toEqual(["dev", "dev"]);
  expect(problems.map(({ reason }) => reason).join()).toMatch(/a\.md and .*b\.md both define dev.*c\.md .* no name/);
});

test.each([
  '[agents]\nmax_depth = 1\n[agents.builder]\nconfig_file = "roles/b.toml"\n',
  "\uFEFFagents.builder = { config_file='./roles/b.toml' }\r\n",
])("reads the role that Codex's config declares in %j, and not its duplicate", async (config) => {
  const { rows } = await read({
    ".codex/config.toml": config,
    ".codex/roles/b.toml": 'model = "gpt-6-luna"',
    ".codex/agents/builder.toml": 'name = "builder"\nmodel = "gpt-6-sol"',
  });
  expect(rows("codex")).toMatchObject([{ seat: "builder", model: "gpt-6-luna", file: ".codex/roles/b.toml" }]);
});

test("names a broken agent file and reads the rest", async () => {
  const { rows, problems } = await read({
    ".codex/agents/a.toml": "\nmodel = ",
    ".codex/agents/b.toml": 'model = "m"',
  });
  expect(rows("codex")).toMatchObject([{ seat: "b" }]);
  expect(problems).toEqual([{ line: 2, reason: expect.stringContaining(".codex/agents/a.toml") }]);
});

test("reads WUWEI's rows and repositories, and names the rows that WUWEI ignores", async () => {
  const models = '"builder light" = "opus medium"\n"Builder full" = "opus low"\nshepherd = "haiku"';
  const { project, rows, problems } = await read({
    ".wuwei/config.toml": `repos = ["Acme/Shop"]\n[models]\n${models}`,
  });
  expect(project.origins).toEqual(["acme/shop"]);
  expect(rows("wuwei")).toEqual([{ seat: "builder", tier: "light", model: "opus", effort: "medium" }]);
  expect(problems.map(({ reason }) => reason).join()).toMatch(/"Builder full".*"shepherd"/);
});

test("names a misspelt effort", async () => {
  const { problems } = await read({ ".claude/agents/dev.md": AGENT.replace("high", "hihg") });
  expect(problems).toEqual([{ line: null, reason: expect.stringContaining('"hihg" of dev') }]);
});

test("keeps only the settings that bear on routing", async () => {
  const env = { CLAUDE_CODE_EFFORT_LEVEL: "max", API_KEY: "private" };
  const settings = {
    env,
    availableModels: ["opus", "haiku"],
    modelSettings: { opus: { effortLevel: "low" } },
    hooks: "private",
  };
  const { team, project } = await read({ ".claude/settings.json": JSON.stringify(settings) });
  expect(hostSettings(project, "claude")).toEqual({
    "env.CLAUDE_CODE_EFFORT_LEVEL": "max",
    availableModels: "opus,haiku",
    "modelSettings.opus.effortLevel": "low",
  });
  expect(JSON.stringify(team.sources)).not.toContain("private");
});

test("keeps and dates every version, a return to an earlier one too", async () => {
  const [workspace, db] = [tempFolder(), join(tempFolder(), "store.db")];
  let versions = [];
  for (const [day, effort] of ["high", "high", "low", "high"].entries()) {
    writeFiles(workspace, { ".wuwei/config.toml": `models = {lead = "opus ${effort}"}` });
    utimesSync(join(workspace, ".wuwei/config.toml"), new Date(), new Date(Date.UTC(2026, 9, day + 1)));
    versions = tableVersions((await teamFrom({ workspace }, { db })).projects[0], "wuwei");
  }
  expect(versions.map(({ at, rows }) => `${new Date(at).getUTCDate()} ${rows[0].effort}`)).toEqual([
    "1 high",
    "3 low",
    "4 high",
  ]);
});

test("drops the row of a deleted agent file", async () => {
  const workspace = writeFiles(tempFolder(), { ".claude/agents/dev.md": AGENT });
  const db = join(tempFolder(), "store.db");
  await teamFrom({ workspace }, { db });
  rmSync(join(workspace, ".claude/agents/dev.md"));
  const versions = tableVersions((await teamFrom({ workspace }, { db })).projects[0], "claude");
  expect(versions.map(({ rows }) => rows.length)).toEqual([1, 0]);
});

test.each([
  ["claude", ".claude/agents", { ".claude/agents/dev.md": AGENT }],
  ["wuwei", ".wuwei/config.toml", { ".wuwei/config.toml": 'models = {"builder" = "opus low"}' }],
])("a deleted %s table holds no longer, and its earlier version is kept", async (form, path, files) => {
  const [workspace, db] = [writeFiles(tempFolder(), files), join(tempFolder(), "store.db")];
  await teamFrom({ workspace }, { db });
  rmSync(join(workspace, path), { recursive: true });
  const { projects, sources } = await teamFrom({ workspace }, { db });
  expect(tableVersions(projects[0], form).map(({ rows }) => rows.length)).toEqual([1, 0]);
  expect(sources.flatMap(({ problems }) => problems)).toEqual([]);
});
