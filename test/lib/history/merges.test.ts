import { describe, expect, it } from "vitest";
import { DAY } from "../../../lib/util";
import { code } from "../../ingest/git/repo";
import { writeFiles } from "../../support/seatwise";
import { edited, escapesOf, Story } from "./story";

const mergeOf = ({ merge }) => merge && [merge.foundBy, merge.commit?.sha];
const subjectsOf = ({ merge }) => merge.commits.map(({ subject }) => subject).sort();
const work = (name) => [`Write ${name}`, { [`src/${name}.ts`]: code(name) }];

describe("each way to merge", () => {
  it("finds a squash by its pull request, at git's time and with its size", async () => {
    const story = new Story();
    const sha = story.ship("cart", 41, { "src/cart.ts": `// A cart.\n${code("cart")}`, "README.md": "More\n" });
    const { cart } = await story.items();
    expect(mergeOf(cart)).toEqual(["pull-request", sha]);
    expect(cart.merge.at).toBe(Number(story.git("log", "-1", "--format=%ct")) * 1000);
    expect([cart.merge.linesAdded, cart.unchecked]).toEqual([4, null]);
  });

  it("finds a merge commit by its branch, and gives the longest id the branch", async () => {
    const story = new Story();
    for (const id of ["cart", "cart-total"]) story.add(id);
    story.branch("cart-total-2", work("total"));
    const sha = story.merge("cart-total-2", "Merge pull request #5 from acme/cart-total-2\n\nAdd a total");
    const items = await story.items();
    expect([mergeOf(items["cart-total"]), items.cart.status]).toEqual([["branch", sha], "open"]);
    expect(subjectsOf(items["cart-total"])).toContain("Write total");
  });

  it("ends a rebased series at its last commit, whichever of them has the trailer", async () => {
    const story = new Story();
    story.add("cart");
    story.branch(
      "topic",
      work("a"),
      ["Write b\n\nItem: cart", { "src/b.ts": code("b") }],
      ["fix: slip", { "src/b.ts": edited("b", 0) }],
    );
    story.commit("Other work");
    const sha = story.rebaseAndMerge("topic");
    const { cart } = await story.items();
    expect(mergeOf(cart)).toEqual(["trailer", sha]);
    expect(subjectsOf(cart)).toEqual(["Write a", "Write b", "fix: slip"]);
    expect(cart.escapes).toEqual([]);
  });

  it("finds a rebase by the ticket or the branch in a subject", async () => {
    const story = new Story();
    for (const branch of ["feat/SHOP-12-coupon", "cart-badge", "try-node-20", "feat/SHOP-1-tax"]) story.build(branch);
    const coupon = story.commit("SHOP-12: add coupons");
    story.commit("Run on node-20");
    const badge = story.commit("Land cart-badge");
    const items = await story.items();
    expect(mergeOf(items["feat/SHOP-12-coupon"])).toEqual(["subject", coupon]);
    expect(mergeOf(items["cart-badge"])).toEqual(["subject", badge]);
    expect([items["try-node-20"].merge, items["feat/SHOP-1-tax"].merge]).toEqual([null, null]);
  });

  it("finds a fast-forward by its last reviewed head, and keeps its earlier FIX a round", async () => {
    const story = new Story();
    story.add("cart");
    const first = story.commit(...work("cart"));
    story.attest("cart", "FIX", first);
    story.commit("fix: the finding", { "src/cart.ts": edited("cart", 0) });
    const last = story.commit("Tidy");
    story.attest("cart", "PASS", last);
    const { cart } = await story.items();
    expect(mergeOf(cart)).toEqual(["head", last]);
    expect([subjectsOf(cart), cart.fixRounds, cart.escapes]).toEqual([
      ["Tidy", "Write cart", "fix: the finding"],
      1,
      [],
    ]);
  });

  it("dates a slice by the merge of its integration branch, and keeps the slices' commits apart", async () => {
    const story = new Story();
    for (const id of ["box", "keys"]) story.add(id);
    const [boxWork] = story.branch("box", work("box"));
    story.branch("keys", work("keys"));
    story.git("switch", "-q", "-c", "integration/search");
    for (const branch of ["box", "keys"]) story.merge(branch);
    story.git("switch", "-q", "main");
    const sha = story.merge("integration/search");
    story.revert(boxWork);
    const { box, keys } = await story.items();
    expect([mergeOf(box), mergeOf(keys)]).toEqual([
      ["branch", sha],
      ["branch", sha],
    ]);
    expect([escapesOf(box), escapesOf(keys), box.merge.linesAdded]).toEqual([["confirmed revert"], [], null]);
  });

  it("takes the latest of a plan's hashes", async () => {
    const story = new Story();
    story.build("main");
    const first = story.commit(...work("tax"));
    story.commit("Other work");
    const last = story.commit("fix: the finding", { "src/tax.ts": edited("tax", 1) });
    writeFiles(story.workspace, {
      "Plans.md": `| 1.1 | Tax | - | - | cc:done [${last.slice(0, 7)}, ${first.slice(0, 7)}] |\n`,
    });
    const { 1.1: task } = await story.items();
    expect([mergeOf(task), task.escapes]).toEqual([["hash", last], []]);
  });

  it("keeps the first merge when the work is landed again", async () => {
    const story = new Story();
    story.add("cart");
    const sha = story.commit("Add a cart\n\nItem: cart", { "src/cart.ts": code("cart") });
    story.revert(sha);
    story.commit("Add a cart again\n\nItem: cart", { "src/cart.ts": code("cart") });
    const { cart } = await story.items();
    expect([mergeOf(cart), escapesOf(cart)]).toEqual([["trailer", sha], ["confirmed revert"]]);
  });

  it("does not take a fix of days later into the series that it follows", async () => {
    const story = new Story();
    story.build("SHOP-7-tax");
    const sha = story.commit("SHOP-7 add tax", { "src/tax.ts": code("tax") });
    story.now += 3 * DAY;
    story.commit("SHOP-7 fix the rounding", { "src/tax.ts": edited("tax", 0) });
    const { "SHOP-7-tax": tax } = await story.items();
    expect([mergeOf(tax), escapesOf(tax)]).toEqual([["subject", sha], ["suspected same-lines"]]);
  });
});

describe("what is no merge", () => {
  it("is an unmerged branch, or the commit that the work began from", async () => {
    const story = new Story();
    const base = story.head;
    for (const id of ["cart", "tax"]) story.add(id);
    const [head] = story.branch("cart", ["Add a cart (#41)\n\nItem: cart"]);
    story.attest("cart", "PASS", head, { pr: 41 });
    story.attest("tax", "PASS", base);
    story.add("badge");
    story.attest("badge", "PASS", story.commit("Someone else's work (#50)"));
    expect((await story.team()).items.map(({ status }) => status)).toEqual(["open", "open", "open"]);
  });

  it("is an earlier branch of the same name", async () => {
    const story = new Story();
    story.branch("cart-badge", work("old"));
    story.merge("cart-badge");
    story.build("cart-badge");
    expect((await story.items())["cart-badge"].status).toBe("open");
  });

  it("is the same number in another repository", async () => {
    const story = new Story();
    story.git("remote", "add", "origin", "https://example.test/acme/site.git");
    story.ship("cart", 41);
    story.events[0].data.repo = "acme/site";
    const { cart } = await story.items();
    expect(mergeOf(cart)).toEqual(["ledger", undefined]);
    expect(cart.unchecked).not.toBeNull();
  });

  it("is a subject that names an item which its ledger still holds open", async () => {
    const story = new Story();
    story.add("SHOP-3");
    story.commit("Make room for SHOP-3");
    expect((await story.items())["SHOP-3"].status).toBe("open");
  });
});
