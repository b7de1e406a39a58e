import { describe, expect, it } from "vitest";
import { DAY } from "../../../lib/util";
import { code } from "../../ingest/git/repo";
import { writeFiles } from "../../support/seatwise";
import { edited, escapesOf, Story } from "./story";

const HEAD = "a".repeat(40);

/** The item `cart`, merged as #41, after whatever `then` does. */
async function cartAfter(then) {
  const story = new Story();
  then(story, story.ship("cart", 41));
  return (await story.items()).cart;
}

describe("a revert", () => {
  it.each([
    ["by git", (story, sha) => story.revert(sha)],
    ["squashed by GitHub", (story) => story.commit('Revert "Add cart" (#44)\n\nReverts acme/shop#41')],
    ["by its title alone", (story) => story.commit("revert: Add cart")],
    ["by its pull request", (story) => story.commit("Revert #41, which broke checkout (#44)")],
    ["squashed under a new title", (story) => story.commit("Take it out (#44)\n\nReverts acme/shop#41")],
    [
      "merged under a new title",
      (story) => {
        story.branch("revert-41-cart", ["Out", { "src/cart.ts": null }]);
        story.merge("revert-41-cart", "Merge pull request #44 from acme/revert-41-cart\n\nTake it out");
      },
    ],
    ["called a rollback", (story) => story.commit("Rollback #41")],
    ["called a back-out", (story) => story.commit('chore: back out "Add cart" (#44)')],
    ["by its hash", (story, sha) => story.commit(`Revert ${sha.slice(0, 8)}`)],
    [
      "merged by GitHub",
      (story, sha) => {
        story.branch("revert-41-cart", [
          `Revert "Add cart (#41)"\n\nThis reverts commit ${sha}.`,
          { "src/cart.ts": null },
        ]);
        story.merge("revert-41-cart", 'Merge pull request #44 from acme/revert-41-cart\n\nRevert "Add cart"');
      },
    ],
    ["that is itself reverted", (story, sha) => story.revert(story.revert(sha))],
    [
      "on a fix branch",
      (story, sha) => story.commit(`fix: back out the cart\n\nThis reverts commit ${sha}.`, { "src/cart.ts": null }),
    ],
  ])("%s is one confirmed escape", async (_, then) => {
    const cart = await cartAfter(then);
    expect([cart.status, escapesOf(cart)]).toEqual(["merged", ["confirmed revert"]]);
  });

  it.each([
    ["Revert SHOP-7", ["confirmed revert"]],
    ['Revert "SHOP-7: the cart" (#44)', ["confirmed revert"]],
    ["Undo SHOP-7 for now", ["confirmed revert"]],
    ["Undo a move in the cart of SHOP-7", []],
    ["Revert to the sort of SHOP-7", []],
  ])("by its ticket: %j gives %j", async (subject, escapes) => {
    const story = new Story();
    story.ship("SHOP-7", 41, { "src/cart.ts": code("cart") });
    story.commit(subject);
    expect(escapesOf((await story.items())["SHOP-7"])).toEqual(escapes);
  });

  it("of a series of commits is one escape", async () => {
    const story = new Story();
    story.add("cart");
    const shas = story.branch("cart", ["One", { "a.ts": code("a") }], ["Two", { "b.ts": code("b") }]);
    story.merge("cart");
    story.revert(...shas);
    expect(escapesOf((await story.items()).cart)).toEqual(["confirmed revert"]);
  });

  it("is no escape of the item that did the reverting, when the work is landed again", async () => {
    const story = new Story();
    const sha = story.ship("cart", 41);
    story.add("back-out");
    const revert = story.commit(`Take the cart out (#42)\n\nThis reverts commit ${sha}.`, { "src/cart.ts": null });
    story.done("back-out", 42);
    story.revert(revert);
    const items = await story.items();
    expect([escapesOf(items.cart), escapesOf(items["back-out"])]).toEqual([["confirmed revert"], []]);
  });

  it.each(["merge", "rebaseAndMerge"])("inside the item's own pull request is none, after a %s", async (land) => {
    const story = new Story();
    story.add("cart");
    const [attempt] = story.branch("cart", ["Try it\n\nItem: cart", { "a.ts": code("a") }]);
    story.git("switch", "-q", "cart");
    story.revert(attempt);
    story.commit("Do it another way\n\nItem: cart", { "b.ts": code("b") });
    story.git("switch", "-q", "main");
    story[land]("cart");
    const { cart } = await story.items();
    expect([cart.status, cart.escapes]).toEqual(["merged", []]);
  });

  it.each([`Add cart (#41)\n\n* Revert "Try"\n\nThis reverts commit ${HEAD}.`, "Revert to the old sort (#41)"])(
    "of work that only speaks of a revert is an escape: %j",
    async (message) => {
      const story = new Story();
      story.add("cart");
      const sha = story.commit(message, { "src/cart.ts": code("cart") });
      story.done("cart", 41);
      story.revert(sha);
      expect(escapesOf((await story.items()).cart)).toEqual(["confirmed revert"]);
    },
  );

  it("of another commit with the same title is none", async () => {
    const cart = await cartAfter((story) => story.revert(story.commit("Add cart", { "b.ts": code("b") })));
    expect(cart.escapes).toEqual([]);
  });
});

describe("a FIX verdict", () => {
  it("after the merge is one late fix for all gates, and no round", async () => {
    const cart = await cartAfter((story) => {
      for (const gate of ["quality", "security"]) story.attest("cart", "FIX", HEAD, { gate, pr: 41 });
    });
    expect([escapesOf(cart), cart.fixRounds]).toEqual([["confirmed late-fix"], 0]);
  });

  it("on the item's next pull request is a round", async () => {
    const cart = await cartAfter((story) => story.attest("cart", "FIX", HEAD, { pr: 45 }));
    expect([cart.escapes, cart.fixRounds]).toEqual([[], 1]);
  });

  it.each([
    [["FIX", "PASS"], [], 1],
    [["PASS", "FIX"], ["confirmed late-fix"], 0],
  ])("on a fast-forwarded head is late only after a PASS: %j", async (verdicts, escapes, rounds) => {
    const story = new Story();
    story.add("cart");
    const head = story.commit("Add a cart");
    for (const verdict of verdicts) story.attest("cart", verdict, head);
    const { cart } = await story.items();
    expect([escapesOf(cart), cart.fixRounds]).toEqual([escapes, rounds]);
  });

  it.each([
    ["nothing follows", () => {}, ["suspected unresolved-fix"]],
    [
      "another gate passes",
      (story) => story.attest("cart", "PASS", HEAD, { gate: "arch" }),
      ["suspected unresolved-fix"],
    ],
    ["its gate lifts it", (story) => story.attest("cart", "PASS", HEAD), []],
    ["a new head is reviewed", (story) => story.attest("cart", "PASS", "b".repeat(40), { gate: "arch" }), []],
    [
      "the builder is resumed",
      (story) => story.record("seat.stopped", { role: "builder", agent: "a1", session: "s", tokens: 5 }),
      [],
    ],
  ])("with no git, where %s", async (_, then, escapes) => {
    const story = new Story();
    story.add("cart");
    story.record("seat.started", { role: "builder", agent: "a1", session: "s", item: "cart" });
    story.attest("cart", "FIX", HEAD);
    then(story);
    story.done("cart", 41);
    expect(escapesOf((await story.items(null)).cart)).toEqual(escapes);
  });
});

describe("a later commit or item that names the cause", () => {
  it("is one named fix, though it changes the same lines too", async () => {
    const cart = await cartAfter((story, sha) =>
      story.commit(`fix: guard\n\nFixes: ${sha.slice(0, 12)}`, { "src/cart.ts": edited("cart", 1) }),
    );
    expect(escapesOf(cart)).toEqual(["confirmed named-fix"]);
    expect(cart.escapes[0].sharedLines).toEqual({ own: 1, total: 1, places: ["src/cart.ts:2"] });
  });

  it.each([
    ["fix: guard\n\nA regression from #41.", 0, ["suspected follow-up"]],
    ["fix: guard\n\nA regression from #41.", 29, []],
    ["feat: more\n\nA follow-up to #41.", 0, []],
    ["fix: guard\n\nFixes #41", 0, []],
    ["fix: guard\n\nIntroduced in #4", 0, []],
  ])("%j after %i days gives %j", async (message, days, escapes) => {
    const cart = await cartAfter((story) => {
      story.now += days * DAY;
      story.commit(message);
    });
    expect(escapesOf(cart)).toEqual(escapes);
  });

  it("is one follow-up for each new item within 28 days, with its commit", async () => {
    const story = new Story();
    story.add("early", { why: "Lands after cart" });
    story.ship("cart", 41);
    story.add("by-name", { why: "The gate on cart (#41) missed it" });
    story.commit("fix: empty cart (#42)", { "src/cart.ts": edited("cart", 0) });
    story.done("by-name", 42);
    story.add("by-number", { why: "Broken since #41" });
    story.add("other", { why: "See cart-total and #410" });
    story.now += 28 * DAY;
    story.add("late", { why: "Broken since #41" });
    const { cart } = await story.items();
    expect(cart.escapes.map(({ kind, laterItemId }) => [kind, laterItemId])).toEqual([
      ["same-lines", "by-name"],
      ["follow-up", "by-number"],
    ]);
  });

  it("gives each fix task to the task before it, with its commit", async () => {
    const story = new Story();
    story.build("main");
    const rows = ["2.1", "2.1.fix", "2.1.fix2"].map((id, step) => {
      const sha = story.commit(step ? "fix: tax" : "Add tax", { "src/tax.ts": `export const tax = ${step};\n` });
      return `| ${id} | Tax | - | - | cc:done [${sha.slice(0, 7)}] |\n`;
    });
    writeFiles(story.workspace, { "Plans.md": rows.join("") });
    expect((await story.team()).items.map(escapesOf)).toEqual([["confirmed named-fix"], ["confirmed named-fix"], []]);
  });
});

describe("a fix to the same lines", () => {
  it("is suspected at half of its code lines, and only related below that", async () => {
    const story = new Story();
    for (const [index, id] of ["half", "less", "least"].entries()) story.ship(id, index + 1);
    story.commit("fix: defaults", {
      "src/half.ts": edited("half", 0, 1, 3),
      "src/less.ts": edited("less", 0, 1),
      "src/least.ts": edited("least", 0),
    });
    const { half, less } = await story.items();
    expect(half.escapes).toMatchObject([
      {
        kind: "same-lines",
        status: "suspected",
        sharedLines: { own: 3, total: 6, places: ["src/half.ts:1-2", "src/half.ts:4"] },
      },
    ]);
    expect([less.escapes, less.related]).toMatchObject([[], [{ own: 2, total: 6 }]]);
  });

  const fixed = { "src/cart.ts": edited("cart", 1) };

  it.each([
    ["Merge pull request #50 from acme/topic\n\nFix the total", 1],
    ["Merge pull request #50 from acme/fix/total\n\nRound the total", 1],
    ["Merge pull request #50 from acme/topic\n\nAdd a total", 0],
  ])("goes by the pull request, not the commits in it: %j", async (message, count) => {
    const cart = await cartAfter((story) => {
      story.branch("topic", ["fix: total", fixed]);
      story.merge("topic", message);
    });
    expect(cart.escapes).toHaveLength(count);
  });

  it.each([
    ["a refactor", "refactor: plainer", fixed],
    ["a fix that only adds lines", "fix: more", { "src/cart.ts": code("cart", 6) }],
    [
      "a formatting sweep",
      "fix: lint",
      { "src/cart.ts": code("cart").replaceAll('"', "'").replaceAll("(", "(\r\n  ").replaceAll(");", ",\n)") },
    ],
    ["a moved file", "fix: path", { "src/cart.ts": null, "lib/cart.ts": code("cart") }],
    [
      "lines moved to another file",
      "fix: cycle",
      { "src/cart.ts": code("cart", 1), "src/b.ts": code("b", 9) + code("cart") },
    ],
    [
      "lines in another order",
      "fix: order",
      { "src/cart.ts": `${code("cart").trim().split("\n").reverse().join("\n")}\n` },
    ],
  ])("is not %s", async (_, message, files) => {
    const cart = await cartAfter((story) => story.commit(message, files));
    expect([cart.escapes, cart.related, cart.unchecked]).toEqual([[], [], null]);
  });

  it.each([
    [27, 1],
    [29, 0],
  ])("after %i days makes %i", async (days, count) => {
    const cart = await cartAfter((story) => {
      story.now += days * DAY;
      story.commit("fix: total", fixed);
    });
    expect(cart.escapes).toHaveLength(count);
  });

  it("is not a change to what is no code", async () => {
    const files = (word) => ({
      ...Object.fromEntries(
        ["src/cart.test.ts", "package-lock.json", "CHANGELOG.md", "test/fixtures/a.json"].map((path) => [
          path,
          code(word),
        ]),
      ),
      "src/client.ts": `// Code generated by a tool. DO NOT EDIT.\n${code(word)}`,
      "src/cart.ts": `import {\n  ${word},\n} from "./a";\n/*\n  About ${word}.\n*/\n// ${word}\nrun(\n${word === "old" ? ")" : "));"}\n`,
    });
    const story = new Story();
    story.ship("cart", 41, files("old"));
    story.commit("fix: words", files("new"));
    const { cart } = await story.items();
    expect([cart.escapes, cart.related]).toEqual([[], []]);
  });

  it("goes to the item that wrote the line, not those that moved or formatted it", async () => {
    const story = new Story();
    story.ship("cart", 41);
    story.ship("move", 42, { "src/cart.ts": null, "lib/my café.ts": code("cart") });
    const format = (text) => text.replaceAll("(", "(\n\t").replaceAll('"', "'");
    story.ship("sweep", 43, { "lib/my café.ts": format(code("cart")) });
    story.commit("fix: total", { "lib/my café.ts": format(edited("cart", 1)) });
    const { cart, move, sweep } = await story.items();
    expect([cart, move, sweep].map(escapesOf)).toEqual([["suspected same-lines"], [], []]);
    expect(cart.escapes[0].sharedLines.places).toEqual(["lib/my café.ts:4"]);
  });
});

describe("escapes are unmeasured", () => {
  it("with no repository", async () => {
    const story = new Story();
    story.ship("cart", 41);
    expect((await story.items(null)).cart.unchecked).toMatch(/--repo/);
  });

  it("where the clone is older than the merge", async () => {
    const story = new Story();
    story.ship("old", 40);
    const clone = story.clone();
    story.ship("cart", 41);
    const { old, cart } = await story.items(clone.folder);
    expect([old.unchecked, cart.status]).toEqual([null, "merged"]);
    expect(cart.unchecked).toMatch(/ends before its merge/);
  });

  it("where the clone has only the first of the item's pull requests", async () => {
    const story = new Story();
    story.add("cart");
    story.commit("Begin a cart (#40)\n\nItem: cart");
    const clone = story.clone();
    story.commit("Finish the cart (#41)");
    story.done("cart", 41);
    expect((await story.items(clone.folder)).cart.unchecked).toMatch(/git fetch/);
    clone.git("fetch", "-q");
    expect((await story.items(clone.folder)).cart.unchecked).toBeNull();
  });

  it("at and below the cut of a shallow clone, until it is deepened", async () => {
    const story = new Story();
    for (const [index, id] of ["below", "cut", "above"].entries()) story.ship(id, index + 1);
    story.commit("fix: total", { "src/below.ts": edited("below", 0) });
    const clone = story.clone("--depth=3");
    const { below, cut, above } = await story.items(clone.folder);
    expect([below.unchecked, cut.unchecked]).toEqual([
      expect.stringMatching(/shallow/),
      expect.stringMatching(/shallow/),
    ]);
    expect([cut.escapes, above.unchecked]).toEqual([[], null]);
    clone.git("fetch", "-q", "--unshallow");
    const deepened = await story.items(clone.folder);
    expect([escapesOf(deepened.below), deepened.cut.unchecked]).toEqual([["suspected same-lines"], null]);
  });

  it("where a partial clone lacks what a fix changed, and nothing is fetched", async () => {
    const story = new Story();
    story.ship("cart", 41);
    story.commit("fix: total", { "src/cart.ts": edited("cart", 0) });
    story.ship("later", 42);
    story.git("config", "uploadpack.allowFilter", "true");
    const clone = story.clone("--filter=blob:none", "--no-checkout");
    const objects = clone.git("count-objects", "-v");
    const { cart, later } = await story.items(clone.folder);
    expect([cart.unchecked, later.unchecked]).toEqual([expect.stringMatching(/--filter/), null]);
    expect(clone.git("count-objects", "-v")).toBe(objects);
  });
});

describe("a revert is found in the words of", () => {
  it.each([
    [
      "GitLab",
      "Merge branch 'cart' into 'main'\n\nAdd cart\n\nSee merge request acme/shop!41",
      "Revert \"Merge branch 'cart' into 'main'\"\n\nThis reverts merge request !41",
    ],
    ["Bitbucket", "Merged in cart (pull request #41)\n\nAdd cart", 'Revert "Add cart (pull request #41)"'],
    ["a scope", "Add cart (#41)", 'cart: Revert "Add cart (#41)" (#44)'],
    ["a tag", "Add cart (#41)", '[hotfix] Revert "Add cart" (#44)'],
    ["an emoji", "Add cart (#41)", "⏪ Revert #41"],
    ["a type", "Add cart (#41)", "fix: revert #41 (#44)"],
  ])("%s", async (_, merge, revert) => {
    const story = new Story();
    story.add("cart");
    story.commit(merge);
    story.done("cart", 41);
    story.commit(revert);
    expect(escapesOf((await story.items()).cart)).toEqual(["confirmed revert"]);
  });
});

it("a file that .gitattributes calls generated has no code lines", async () => {
  const story = new Story();
  story.commit("Mark the client", { "src/.gitattributes": "api-*.ts linguist-generated\n" });
  story.ship("client", 40, { "src/api-é.ts": code("client") });
  story.ship("cart", 41);
  story.commit("fix: total", { "src/cart.ts": edited("cart", 0), "src/api-é.ts": edited("client", 0, 1, 2) });
  const { client, cart } = await story.items();
  expect([escapesOf(client), escapesOf(cart)]).toEqual([[], ["suspected same-lines"]]);
});

it.each([
  ["revert", (sha) => `Back out the cart (#44)\n\nIt broke totals. This reverts commit ${sha}.`],
  ["revert", (sha) => `Roll back\n\nThis reverts commits 1234567, ${HEAD} and\n${sha}.`],
  ["revert", (sha) => `Roll back\n\nThis partially reverts commit \`${sha}\`.`],
  ["revert", () => 'Revert "Wire totals"\n\nThis reverts commit bbbbbbbbbbbb.'],
  ["named-fix", () => "Guard it\n\nFixes: bbbbbbbbbbbb"],
])("a %s names a merge or its squashed head, anywhere in the message (%#)", async (kind, message) => {
  const story = new Story();
  story.attest("cart", "PASS", "b".repeat(40));
  story.commit(message(story.ship("cart", 41)));
  expect(escapesOf((await story.items()).cart)).toEqual([`confirmed ${kind}`]);
});

it("a squash that quotes the revert of its own head can itself be reverted", async () => {
  const story = new Story();
  story.add("cart");
  story.attest("cart", "PASS", HEAD);
  story.commit(`Add cart (#41)\n\nThis reverts commit ${HEAD}.`);
  story.done("cart", 41);
  expect(escapesOf((await story.items()).cart)).toEqual([]);
  story.commit("Revert #41");
  expect(escapesOf((await story.items()).cart)).toEqual(["confirmed revert"]);
});

it("a fix under the same ticket that names the commit before it is no part of the work", async () => {
  const story = new Story();
  story.build("SHOP-1");
  story.commit(`fix: SHOP-1 crash\n\nFixes: ${story.commit("SHOP-1 add cart")}`);
  expect(escapesOf((await story.items())["SHOP-1"])).toEqual(["confirmed named-fix"]);
});

it.each([
  [["fix: the total"], ["suspected same-lines"]],
  [["Hot-fix the total"], ["suspected same-lines"]],
  [["Add a discount", "fix: the total"], []],
])("git's own merge of a branch with %j gives %j", async (subjects, escapes) => {
  const cart = await cartAfter((story) => {
    story.branch("topic", ...subjects.map((subject) => [subject, { "src/cart.ts": edited("cart", 1, 2) }]));
    story.merge("topic");
  });
  expect(escapesOf(cart)).toEqual(escapes);
});
