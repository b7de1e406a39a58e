import { expect, test } from "vitest";
import { writeFiles } from "../support/seatwise";
import { agentFile } from "../support/shop";
import { Desk } from "./desk";

const SETTINGS = { table: "claude-opus-5-6 high", lower: "claude-sonnet-5-6 low" };
const AGENTS = {
  ".claude/agents/builder.md": agentFile("builder", "description: Builds., model: opus, effort: high"),
  ".claude/agents/reviewer.md": agentFile("reviewer", "description: Reviews., model: opus, effort: high"),
};
const ITEMS = Array.from({ length: 24 }, (_, index) => `SHOP-${index + 1}`);
const build = (item, more = "") => ({ subagent_type: "builder", prompt: `Item: ${item}\n${more}\nBuild it.` });

async function deskWithTrial() {
  const desk = await Desk.open(AGENTS);
  await desk.run(["git", "remote", "add", "origin", "https://example.com/acme/shop.git"]);
  expect((await desk.claude([{ subagent_type: "builder" }])).agents).toEqual([SETTINGS.table]);
  const said = await desk.seatwise("trial", "start", "builder", "--to", "sonnet low");
  const install = async () => {
    for (const command of said.match(/claude plugin .*/g)) await desk.run(["sh", "-c", command]);
  };
  return { desk, install };
}

test("with the plugin installed, a coin assigns each item's builders until the lower arm has an escape", async () => {
  const { desk, install } = await deskWithTrial();
  expect((await desk.json("doctor")).warnings).toContainEqual(expect.stringContaining("hook is not installed"));
  await install();

  const { agents: first } = await desk.claude(ITEMS.map((item) => build(item)));
  expect(new Set(first)).toEqual(new Set(Object.values(SETTINGS)));
  const lowered = ITEMS[first.indexOf(SETTINGS.lower)];
  const leftAlone = [
    { ...build(lowered), subagent_type: "reviewer" },
    build(lowered, "Model reason: it touches payments"),
    { ...build(lowered), effort: "medium" },
  ];
  const { agents: second } = await desk.claude([...ITEMS.map((item) => build(item)), ...leftAlone]);
  expect(second).toEqual([...first, SETTINGS.table, SETTINGS.table, "claude-opus-5-6 medium"]);

  const assigned = (await desk.json("launches")).filter(({ trial }) => trial);
  expect(assigned.map(({ item }) => item).sort()).toEqual([...ITEMS, ...ITEMS].sort());
  for (const { trial, model, effort } of assigned) expect(`${model} ${effort}`).toBe(SETTINGS[trial.arm]);
  expect((await desk.json("doctor")).warnings.join()).not.toMatch(/trial/i);

  await desk.commit(`Add coupons (#7)\n\nItem: ${lowered}`, { "coupon.ts": "export {};\n" });
  await desk.run(["git", "revert", "--no-edit", "HEAD"]);
  await desk.seatwise("report");
  expect((await desk.claude([build(lowered)])).agents).toEqual([SETTINGS.table]);
  expect(await desk.json("trial", "list")).toMatchObject([
    { status: "stopped", stoppedBecause: expect.stringContaining("escape"), arms: { lower: { escapes: 1 } } },
  ]);
});

test("`run` brings the hook along, and the plugin beside the settings block counts nothing twice", async () => {
  const { desk, install } = await deskWithTrial();
  const calls = ITEMS.slice(0, 8).map((item) => build(item));
  const { agents } = await desk.claude(calls, ["seatwise", "run", "claude", "-p", "Go."]);
  expect(new Set(agents)).toEqual(new Set(Object.values(SETTINGS)));

  writeFiles(desk.home, { ".claude/settings.json": await desk.seatwise("hook-settings", "claude") });
  await install();
  expect((await desk.claude(calls, ["seatwise", "run", "claude", "-p", "Go."])).agents).toEqual(agents);
  const recorded = await desk.json("launches", "--hooks", `${desk.home}/.local/share/seatwise/hooks.jsonl`);
  expect(recorded.length).toBeGreaterThan(calls.length);
  expect(Math.max(...recorded.map(({ runs }) => runs))).toBe(1);
  expect(await desk.run(["claude", "plugin", "details", "seatwise"])).toContain("retro");
});
