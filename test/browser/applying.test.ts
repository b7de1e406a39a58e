import { join } from "node:path";
import { expect, test } from "vitest";
import { sourceArgs, tempFolder } from "../support/seatwise";
import { startServer } from "../support/server";
import { Shop } from "../support/shop";
import { card, open, says, serving } from "./browser";

const server = serving(async () => {
  const shop = new Shop()
    .save(".claude/settings.local.json", '{"env": {"CLAUDE_CODE_EFFORT_LEVEL": "high"}}')
    .merged(10, "builder", "standard", "claude-sonnet-5 medium", { call: null })
    .merged(10, "builder", "light", "haiku low");
  await shop.team();
  return startServer([...sourceArgs(shop.sources), "--db", join(tempFolder(), "store.db")]);
});

test("a proposal's card says what else to change, or why it cannot be exported", async () => {
  const page = await open(server, "/proposals");
  const [possible, impossible] = ["builder light", "builder standard"].map((name) => card(page, `${name} Ready`));
  await says(possible).toMatch(/Change this too\s+Remove CLAUDE_CODE_EFFORT_LEVEL in .claude\/settings.local.json/);
  await says(impossible).toMatch(/It cannot be exported\s+A call on Claude Code takes only a family word/);
  expect(await Promise.all([possible, impossible].map((one) => one.getByRole("checkbox").count()))).toEqual([1, 0]);
  await says(card(page, "The change")).not.toContain("builder standard");
});
