// Histories in which first parents do not tell what landed, or who wrote it.
import { homedir } from "node:os";
import { describe, expect, it } from "vitest";
import { HOUR } from "../../../lib/util";
import { code } from "../../ingest/git/repo";
import { writeFiles } from "../../support/seatwise";
import { edited, escapesOf, Story } from "./story";

const FIXED = { "src/cart.ts": edited("cart", 1) };
const work = (name) => [`Write ${name}`, { [`src/${name}.ts`]: code(name) }];
const outcomes = async (story) =>
  Object.fromEntries((await story.team()).items.map((item) => [item.id, [item.status, ...escapesOf(item)].join(", ")]));

/** Merges a new branch with the item's work into the branch that is checked out. */
function slice(story, id) {
  story.add(id);
  story.branch(id, work(id));
  return story.merge(id);
}

describe.each([
  ["a pull", "Merge branch 'main' of example.test:acme/shop"],
  ["a merge of the remote's copy", "Merge remote-tracking branch 'origin/main'"],
  ["a fast-forward over a merge", "Merge branch 'main' into topic"],
])("after %s", (_, subject) => {
  /** What `then` does ends up on the second side of a merge. */
  function behindMerge(then) {
    const story = new Story();
    story.commit("Begin", { "src/cart.ts": code("old", 0) });
    story.git("switch", "-q", "-c", "forge");
    then(story, story.ship("cart", 41));
    story.git("switch", "-q", "main");
    story.commit(...work("local"));
    story.merge("forge", subject);
    return story;
  }

  it("a revert on the other side is an escape", async () => {
    expect(await outcomes(behindMerge((story, sha) => story.revert(sha)))).toEqual({
      cart: "merged, confirmed revert",
    });
  });

  it("a fix on the other side, or a later one, goes to the item", async () => {
    const [before, after] = [behindMerge((story) => story.commit("fix: total", FIXED)), behindMerge(() => {})];
    await after.items();
    after.commit("fix: total", FIXED);
    for (const story of [before, after])
      expect(await outcomes(story)).toEqual({ cart: "merged, suspected same-lines" });
  });
});

it("a file that both sides of a pull changed keeps each side's writers", async () => {
  const story = new Story();
  const file = (top, bottom) => ({ "src/a.ts": top + code("middle") + bottom });
  story.commit("Begin", file("", ""));
  story.git("switch", "-q", "-c", "forge");
  story.ship("top", 1, file(code("top"), ""));
  story.git("switch", "-q", "main");
  story.ship("bottom", 2, file("", code("bottom")));
  story.merge("forge", "Merge branch 'main' of example.test:acme/shop");
  story.commit("fix: top", file(edited("top", 0), code("bottom")));
  story.commit("fix: bottom", file(edited("top", 0), edited("bottom", 3)));
  const { top, bottom } = await story.items();
  expect([top, bottom].map(({ escapes }) => escapes.map(({ commit }) => commit.subject))).toEqual([
    ["fix: top"],
    ["fix: bottom"],
  ]);
});

it("a branch that the default branch was fast-forwarded to is merged, and its own fix is no escape", async () => {
  const story = new Story();
  story.add("cart");
  story.branch("cart", work("cart"), ["fix: slip", FIXED]);
  story.commit(...work("other"));
  story.git("switch", "-q", "cart");
  story.merge("main");
  story.git("switch", "-q", "main");
  story.git("merge", "-q", "--ff-only", "cart");
  expect(await outcomes(story)).toEqual({ cart: "merged" });
  story.commit("fix: total", { "src/cart.ts": edited("cart", 1, 2) });
  expect(await outcomes(story)).toEqual({ cart: "merged, suspected same-lines" });
});

describe("through an integration branch", () => {
  function release(story, then) {
    story.git("switch", "-q", "-C", "develop");
    then();
    story.git("switch", "-q", "main");
    story.merge("develop");
  }

  it("work that is reverted before its release is dropped, unless it is restored", async () => {
    const story = new Story();
    release(story, () => {
      slice(story, "cart");
      story.revert("-m", "1", slice(story, "tax"));
      story.revert(story.revert("-m", "1", slice(story, "badge")));
    });
    expect(await outcomes(story)).toEqual({ cart: "merged", tax: "dropped", badge: "merged" });
  });

  it("a fix counts against the item of an earlier release that wrote the lines, and not against its own release", async () => {
    const story = new Story();
    release(story, () => {
      for (const id of ["cart", "tax"]) slice(story, id);
      story.commit("fix: tax (#7)", { "src/tax.ts": edited("tax", 0) });
    });
    await story.items();
    release(story, () => story.commit("fix: total (#8)", FIXED));
    expect(await outcomes(story)).toEqual({ cart: "merged, suspected same-lines", tax: "merged" });
  });
});

it.each(["cart", "tax"])("a fix to %s blames that item alone, where a stack landed in one merge", async (id) => {
  const story = new Story();
  story.add("cart");
  story.git("switch", "-q", "-c", "stack");
  story.commit(...work("cart"));
  story.attest("cart", "PASS", story.commit(...work("more")));
  story.add("tax");
  story.commit(...work("tax"));
  story.git("switch", "-q", "main");
  story.merge("stack", "Merge pull request #5 from acme/tax\n\nAdd tax");
  story.commit("fix: total", { [`src/${id}.ts`]: edited(id, 1) });
  expect(await outcomes(story)).toEqual({ cart: "merged", tax: "merged", [id]: "merged, suspected same-lines" });
});

it("a slice that began from a newer default branch does not take that branch's lines", async () => {
  const story = new Story();
  story.git("branch", "develop");
  story.ship("cart", 41);
  story.add("tax");
  story.branch("tax", work("tax"));
  story.git("switch", "-q", "develop");
  story.merge("tax");
  story.git("switch", "-q", "main");
  story.merge("develop");
  story.commit("fix: total", FIXED);
  expect(await outcomes(story)).toEqual({ cart: "merged, suspected same-lines", tax: "merged" });
});

it.each(["SHOP-4 hotfix: totals", "SHOP-4 fix the totals"])(
  "%j is a fix, an hour after its ticket landed",
  async (subject) => {
    const story = new Story();
    story.build("SHOP-4");
    story.commit("SHOP-4 add a cart", { "src/cart.ts": code("cart") });
    story.now += HOUR;
    story.commit(subject, FIXED);
    expect(await outcomes(story)).toEqual({ "SHOP-4": "merged, suspected same-lines" });
  },
);

it.each([
  ["wraps it in parentheses", "return (\n\t\ttotal(cart.lines, 1) + fee\n\t);", "sum"],
  ["regroups its terms", "return total((cart.lines, 1) + fee);", "style"],
])("a line is its writer's unless its meaning changes: a commit that %s", async (_, styled, blamed) => {
  const story = new Story();
  story.ship("sum", 1, { "src/a.ts": "return total(cart.lines, 1) + fee\n" });
  story.ship("style", 2, { "src/a.ts": `${styled}\n` });
  story.commit("fix: total", { "src/a.ts": `${styled.replace("1", "0")}\n` });
  expect(await outcomes(story)).toEqual({ sum: "merged", style: "merged", [blamed]: "merged, suspected same-lines" });
});

it("a user's own git attributes hide no lines", async () => {
  writeFiles(homedir(), { ".config/git/attributes": "cart.ts -diff linguist-generated\n" });
  const story = new Story();
  story.ship("cart", 41);
  story.commit("fix: total", FIXED);
  expect(await outcomes(story)).toEqual({ cart: "merged, suspected same-lines" });
});

it.each([
  "Pull request #14: Add a cart\n\nMerge in ACME/shop from cart to main",
  "Auto merge of #14 - ana:cart, r=bo\n\nAdd a cart",
  "Merge pull request 14 from cart into main",
])("%j merges its branch", async (message) => {
  const story = new Story();
  story.build("cart");
  story.commit(message);
  expect((await story.items()).cart.merge.commit.pr).toBe(14);
});
