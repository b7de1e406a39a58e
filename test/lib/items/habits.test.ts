// Everyday ways of committing and of being reviewed, on each host that records them in full.
import { describe, expect, test } from "vitest";
import { code, MINUTE, Repo } from "../../ingest/git/repo";
import { briefly, minute, OTHER_SESSION } from "../../support/claude";
import { CodexDeveloper, Developer, escapesOf, mended, partsOf, readWith, roundsOf } from "./developer";

const FETCH = "gh pr view 7 --comments";
const answers = (dev, subject, sign = "-") => dev.write("src/cart.ts", mended("cart", sign)).commit(subject);

function land(repo, squashMessage = undefined) {
  repo.git("switch", "-q", "main");
  if (!squashMessage) return repo.merge("cart");
  repo.git("merge", "-q", "--squash", "cart");
  return repo.commit(squashMessage);
}

describe.each([
  ["Claude Code", Developer],
  ["Codex", CodexDeveloper],
])("in %s", (_, Person) => {
  const onBranch = (repo) => new Person(repo).ask().switchTo("cart", "-c").does("cart");
  const titlesOf = (team) => team.items.map((item) => [item.title, ...roundsOf(item)]);

  test("a session's items each have their own responses", async () => {
    const repo = new Repo();
    const dev = new Person(repo).ask().say().does("cart").does("tax", { quiet: true });
    dev.ask().write("src/fee.ts", code("fee"));
    repo.commit("By hand");
    expect(partsOf(await readWith(repo, dev.ask().say()))).toEqual([
      ["Add cart", "commit", 4],
      ["Add tax", "commit", 3],
      ["By hand", "lines", 1],
      [null, null, 1],
    ]);
  });

  test("a quiet switch back to the default branch ends the branch's item", async () => {
    const repo = new Repo();
    const dev = onBranch(repo).ask().switchTo("main").does("tax", { quiet: true });
    const { items } = await readWith(repo, dev);
    expect(items.map(({ id, status, direct }) => [direct ? "direct" : id, status])).toEqual([
      ["cart", "open"],
      ["direct", "merged"],
    ]);
  });

  test("an amend of a person's commit leaves the agent's earlier item alone", async () => {
    const repo = new Repo();
    const dev = new Person(repo).does("cart");
    repo.commit("Add tax", { "src/tax.ts": code("tax") });
    dev.ask().write("src/tax.ts", mended("tax")).commit("Add tax", { amend: true });
    expect(titlesOf(await readWith(repo, dev))).toEqual([["Add cart"], ["Add tax"]]);
  });

  test("a quiet amend that rewords is a round of the same item", async () => {
    const repo = new Repo();
    const dev = new Person(repo).does("cart", { quiet: true });
    const [{ id }] = (await readWith(repo, dev)).items;
    repo.now += 30 * MINUTE;
    dev.ask().write("src/cart.ts", mended("cart")).commit("Add a cart", { amend: true, quiet: true });
    const team = await readWith(repo, dev);
    expect([team.items[0].id, titlesOf(team)]).toEqual([id, [["Add a cart", "owner amend"]]]);
  });

  test("a fix in the commit's own turn is no round and no escape", async () => {
    const repo = new Repo();
    const { items } = await readWith(repo, answers(new Person(repo).does("cart"), "fix: the total"));
    expect(items.map((item) => [item.merge.commits.length, item.fixRounds, escapesOf(item)])).toEqual([[2, 0, []]]);
  });

  test("an owner's fixes are a round each, also one that is committed by hand or pushed at once", async () => {
    const repo = new Repo();
    const dev = new Person(repo).does("cart").ask().write("src/cart.ts", mended("cart"));
    repo.commit("fix: the sign");
    dev.ask().write("src/cart.ts", mended("cart", "+"));
    dev.run('git commit -qam "fix: again" && git push', () => repo.git("commit", "-qam", "fix: again"));
    const { items } = await readWith(repo, dev);
    expect(items.map((item) => [item.fixRounds, escapesOf(item)])).toEqual([[2, []]]);
  });

  test("the push of another branch does not end the time for an owner's fix", async () => {
    const repo = new Repo();
    const dev = new Person(repo).does("cart").ask().switchTo("tax", "-c").does("tax").run("git push -u origin HEAD");
    const { items } = await readWith(repo, answers(dev.switchTo("main").ask(), "fix: the total"));
    expect(roundsOf(items.find(({ direct }) => direct))).toEqual(["owner own-fix"]);
  });

  test("a quiet commit in a worktree is that branch's", async () => {
    const repo = new Repo();
    const dev = new Person(repo).ask().run("git worktree add ../w -b cart", () => repo.git("switch", "-qc", "cart"));
    dev.write("src/cart.ts", code("cart")).ask();
    dev.run('cd ../w && git add -A && git commit -qm "Add cart"', () => repo.commit("Add cart") && "");
    repo.git("switch", "-q", "main");
    expect(partsOf(await readWith(repo, dev.does("tax", { quiet: true })))).toEqual([
      ["cart", "branch", 3],
      ["Add tax", "commit", 3],
    ]);
  });

  test("a branch that the agent squashes itself is merged, and no direct item", async () => {
    const repo = new Repo();
    const dev = onBranch(repo).ask().switchTo("main");
    dev.run("git merge --squash cart", () => repo.git("merge", "--squash", "cart")).commit("Let people buy");
    expect((await readWith(repo, dev)).items).toMatchObject([{ id: "cart", status: "merged", fixRounds: 0 }]);
  });

  test("a review commit on the default branch is a round of the session's last item, until that is pushed", async () => {
    const repo = new Repo();
    const dev = answers(new Person(repo).does("cart").ask("[P1] src/cart.ts rounds"), "Address review findings");
    answers(dev.run("git push").ask(), "Address review comments", "+");
    const team = await readWith(repo, dev);
    expect(titlesOf(team)).toEqual([["Add cart", "review review-commit"], ["Address review comments"]]);
  });

  test("a common subject in another's squash does not merge a branch", async () => {
    const repo = new Repo();
    const dev = new Person(repo).ask().switchTo("tax", "-c").does("tax");
    dev.ask().write("src/tax.ts", mended("tax")).commit("Fix lint");
    repo.git("switch", "-q", "main");
    repo.commit("Add cart (#7)\n\n* Add cart\n\n* Fix lint", { "src/cart.ts": code("cart") });
    expect((await readWith(repo, dev)).items).toMatchObject([{ id: "tax", status: "open" }]);
  });

  test("two reviews are two rounds, however soon the second comes", async () => {
    const repo = new Repo();
    const dev = answers(answers(onBranch(repo).ask(), "Address PR feedback").ask(), "Address review comments", "+");
    land(repo);
    expect((await readWith(repo, dev)).items).toMatchObject([{ fixRounds: 2 }]);
  });

  test("one review that is answered in two commits is one round", async () => {
    const repo = new Repo();
    const dev = answers(answers(onBranch(repo).ask().run(FETCH), "Address PR feedback"), "Address more feedback", "+");
    land(repo, "Add cart (#7)\n\n* Add cart\n\n* Address PR feedback\n\n* Address more feedback");
    expect((await readWith(repo, dev)).items).toMatchObject([{ fixRounds: 1 }]);
  });

  test("a review commit counts where a squash hides the commit that a person made before it", async () => {
    const repo = new Repo();
    const dev = new Person(repo).ask().switchTo("cart", "-c").write("src/cart.ts", code("cart"));
    repo.commit("Add cart");
    answers(dev.ask(), "Address PR feedback");
    land(repo, "Let people buy (#7)");
    expect((await readWith(repo, dev)).items).toMatchObject([{ status: "merged", fixRounds: 1 }]);
  });

  test("another session's answer to comments is a round of the branch's item", async () => {
    const repo = new Repo();
    const dev = onBranch(repo);
    const other = answers(new Person(repo, { session: OTHER_SESSION }).switchTo("cart").ask().run(FETCH), "Round");
    land(repo, "Let people buy (#7)");
    expect((await readWith(repo, dev, other)).items).toMatchObject([{ id: "cart", status: "merged", fixRounds: 1 }]);
  });
});

test("the client's own account of a commit finds it where the output does not", async () => {
  const repo = new Repo();
  const details = () => ({ gitOperation: { commit: { sha: repo.head.slice(0, 7), kind: "committed" } } });
  const commit = () => repo.commit("Add cart", { "src/cart.ts": code("cart") }) && "Output too large.";
  const dev = new Developer(repo).ask().run("git commit -F message.txt", commit, details);
  expect(partsOf(await readWith(repo, dev))).toEqual([["Add cart", "commit", 1]]);
});

describe("with a gate", () => {
  async function itemAfter(report, goOn) {
    const repo = new Repo();
    const dev = new Developer(repo).switchTo("cart", "-c").does("cart");
    const gate = briefly("a1", "reviewer", (repo.now - minute(0)) / MINUTE, "Review.", report, { branch: "cart" });
    repo.now += 2 * MINUTE;
    goOn(dev);
    land(repo);
    return (await readWith(repo, dev, gate)).items[0];
  }

  test("a later review is a round of its own, though the FIX's answer named no review", async () => {
    const item = await itemAfter("Verdict: FIX", (dev) => answers(answers(dev, "Round").ask().run(FETCH), "Sum", "+"));
    expect(roundsOf(item)).toEqual(["gate verdict", "review fetched-comments"]);
  });

  test("the owner's fix that answers a FIX is the same round", async () => {
    const repo = new Repo();
    const dev = new Developer(repo).does("cart");
    const gate = briefly("a1", "reviewer", (repo.now - minute(0)) / MINUTE, "Review.", "Verdict: FIX");
    repo.now += 2 * MINUTE;
    answers(answers(dev.ask(), "fix: the sign").ask(), "fix: the sum", "+");
    expect((await readWith(repo, dev, gate)).items.map(roundsOf)).toEqual([["gate verdict", "owner own-fix"]]);
  });

  test("whose verdict cannot be read, a review that shows still counts", async () => {
    const item = await itemAfter("Hard to say.", (dev) => answers(dev.ask(), "Address PR feedback"));
    expect([roundsOf(item), item.fixRounds]).toEqual([["review review-commit"], 1]);
  });
});
