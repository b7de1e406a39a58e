import { expect, it } from "vitest";
import { edited, Story } from "../../lib/history/story";
import { seatwise, sourceArgs } from "../../support/seatwise";

it("lists an escape with its evidence as plain text, and keeps the steward's ruling", () => {
  const story = new Story();
  story.ship("cart", 41);
  story.commit("fix: \u001b[2Jtotal", { "src/cart.ts": edited("cart", 1) });
  const run = (...args) => seatwise(["escape", ...args, ...sourceArgs(story.sources()), "--db", story.db]);

  const { stdout } = run("list");
  expect(stdout).toMatch(
    /^cart: suspected same-lines \(\w{8}\)\n.*\\u001b\[2Jtotal.*\n {2}src\/cart.ts:2\n.*1 of 1\.\n$/,
  );
  expect(run("dismiss", "cart").status).toBe(2);
  expect(run("dismiss", "tax", "--reason", "r")).toMatchObject({ status: 2, stderr: expect.stringContaining('"tax"') });
  expect(run("dismiss", "cart", "--reason", "A new requirement").stdout).toMatch(/^cart: dismissed same-lines/);
  expect(run("list").stdout).toContain("Reason: A new requirement");
});
