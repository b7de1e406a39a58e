import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Desk } from "./desk";

const CLIENTS = [
  { name: "claude", mode: "-p", own: ["--effort", "medium"], model: "claude-opus-5-6" },
  { name: "codex", mode: "exec", own: ["-c", "model_reasoning_effort=medium"], model: "gpt-6.2-sol" },
];
const ITEMS = Array.from({ length: 24 }, (_, index) => `SHOP-${index + 1}`);

test.each(CLIENTS)("`run $name` assigns each item's sessions until the lower arm has an escape", async (client) => {
  const settings = { table: `${client.model} high`, lower: `${client.model} low` };
  const desk = await Desk.open({ ".claude/settings.json": '{ "model": "opus", "effortLevel": "high" }' });
  await desk.run(["git", "remote", "add", "origin", "https://example.com/acme/shop.git"]);
  const run = async (...args) =>
    (await desk[client.name]([], ["seatwise", "run", client.name, client.mode, ...args])).session;
  const build = (item, ...args) => run(`Item: ${item}\nBuild it.`, ...args);
  const buildAll = async () => {
    const ran = [];
    for (const item of ITEMS) ran.push(await build(item));
    return ran;
  };
  expect(await run("Go.")).toBe(settings.table);
  expect(await desk.seatwise("trial", "start", "session", "--to", "low")).toContain(`seatwise run ${client.name}`);

  const first = await buildAll();
  expect(new Set(first)).toEqual(new Set(Object.values(settings)));
  expect(await buildAll()).toEqual(first);
  const lowered = ITEMS[first.indexOf(settings.lower)];
  expect(await build(lowered, ...client.own)).toBe(`${client.model} medium`);
  expect(await run(`Item: ${lowered}\nModel reason: it touches payments`)).toBe(settings.table);

  const assigned = (await desk.json("launches")).filter(({ trial }) => trial);
  expect(assigned).toHaveLength(2 * ITEMS.length);
  for (const { trial, model, effort } of assigned) expect(`${model} ${effort}`).toBe(settings[trial.arm]);

  // From here on nobody opens Seatwise.
  await desk.commit(`Add coupons (#7)\n\nItem: ${lowered}`, { "coupon.ts": "export {};\n" });
  await desk.run(["git", "revert", "--no-edit", "HEAD"]);
  await run("Go.");
  const trialFile = join(desk.home, ".local/share/seatwise/trials.json");
  await vi.waitFor(() => expect(readFileSync(trialFile, "utf8")).toContain("escape"), { timeout: 60_000 });
  expect(await build(lowered)).toBe(settings.table);
});
