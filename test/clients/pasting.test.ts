import { expect, test } from "vitest";
import { writeFiles } from "../support/seatwise";
import { Desk } from "./desk";

const HOSTS = {
  claude: {
    file: ".claude/agents/builder.md",
    call: { subagent_type: "builder" },
    brief: "prompt",
    holding: (lines) => `---\nname: builder\ndescription: Builds.\n${lines}\n---\nBuild.\n`,
  },
  codex: {
    file: ".codex/agents/builder.toml",
    call: { agent_type: "builder" },
    brief: "message",
    holding: (lines) => `name = "builder"\ndescription = "Builds."\ndeveloper_instructions = "Build."\n${lines}\n`,
  },
};

test.each([
  ["claude", "model: opus\neffort: high"],
  ["claude", "model: opus\neffort: low"],
  ["claude", "model: claude-opus-5-5\neffort: high"],
  ["claude", "model: claude-opus-5-5\neffort: low"],
  ["claude", ""],
  ["codex", 'model = "gpt-6.2-sol"\nmodel_reasoning_effort = "high"'],
  ["codex", 'model = "gpt-6.2-sol"\nmodel_reasoning_effort = "low"'],
  ["codex", 'model = "gpt-6.1-sol"'],
  ["codex", ""],
])("each set of lines runs the setting on its card: %s with %j", async (name, row) => {
  const { file, call, brief, holding } = HOSTS[name];
  const desk = await Desk.open({ [file]: holding(row) });
  await desk[name]([call]);
  const { to, lines } = (await desk.json("audit")).trials.find(({ seat }) => seat === "builder");
  expect(lines.length).toBeGreaterThan(0);
  for (const { where, text } of lines) {
    const isForFile = where.includes(file);
    const keys = Object.fromEntries([...where.matchAll(/`(\w+): ([^`]+)`/g)].map(([, key, value]) => [key, value]));
    writeFiles(desk.project, { [file]: holding(isForFile ? text : row) });
    const { agents } = await desk[name]([isForFile ? call : { ...call, ...keys, [brief]: text }]);
    expect(agents, where).toEqual([`${to.model} ${to.effort}`]);
  }
});

test.each([
  ["claude", "-p"],
  ["codex", "exec"],
])("the command that is offered for %s's sessions runs the setting on its card", async (name, mode) => {
  const desk = await Desk.open();
  await desk[name]([], [name, mode, "Item: SHOP-1"]);
  const [{ to, lines }] = (await desk.json("audit")).trials;
  const { session } = await desk[name]([], [...lines[0].text.split(" "), mode, "Go."]);
  expect(session).toBe(`${to.model} ${to.effort}`);
});
