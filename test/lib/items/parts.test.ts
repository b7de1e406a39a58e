import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NO_FILTER, sumTokens } from "../../../lib/model";
import { outcomeRows, sumTotals } from "../../../lib/reports/outcomes/rows";
import { DAY, sumBy } from "../../../lib/util";
import { code, MINUTE, Repo } from "../../ingest/git/repo";
import { briefly, folderOf, minute, OTHER_SESSION, SONNET } from "../../support/claude";
import { figuresOf } from "../../support/figures";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";
import { Developer, escapesOf, mended, partsOf, readWith, roundsOf } from "./developer";

describe("a session on the default branch", () => {
  test("makes an item of each turn that commits, with the turns that led up to it", async () => {
    const repo = new Repo();
    const dev = new Developer(repo).ask("How does the cart work?").say().does("cart");
    dev.model = SONNET;
    dev.does("tax", { quiet: true }).ask("Thanks").say();
    const team = await readWith(repo, dev);
    expect(partsOf(team)).toEqual([
      ["Add cart", "commit", 4],
      ["Add tax", "commit", 3],
      [null, null, 1],
    ]);
    expect(team.launches[0]).toMatchObject({ itemId: null, mixed: true });
    expect(team.items).toMatchObject([
      { status: "merged", fixRounds: 0, merge: { linesAdded: 4 }, parts: [{ role: "builder", mixed: false }] },
      { status: "merged", parts: [{ model: SONNET, mixed: false }] },
    ]);
  });

  test("is found by its lines where a person commits, and never by time alone", async () => {
    const repo = new Repo();
    const dev = new Developer(repo).ask().write("src/cart.ts", code("cart"));
    repo.commit("By hand");
    dev.ask().write("src/tax.ts", code("tax"));
    repo.commit("Something else", { "src/tax.ts": code("other") });
    expect(partsOf(await readWith(repo, dev))).toEqual([
      ["By hand", "lines", 1],
      [null, null, 1],
    ]);
  });

  test("is not given lines that were committed before it wrote them, or over a week after", async () => {
    const repo = new Repo();
    const early = new Developer(repo).ask().say();
    repo.commit("Before", { "src/cart.ts": code("cart") });
    early.write("src/cart.ts", code("cart")).write("src/tax.ts", code("tax"));
    repo.now += 8 * DAY;
    repo.commit("Long after");
    expect((await readWith(repo, early)).items).toEqual([]);
  });

  test("keeps its item's id through a rebase", async () => {
    const repo = new Repo();
    const dev = new Developer(repo).does("cart");
    const [before] = (await readWith(repo, dev)).items;
    repo.git("rebase", "-q", "--force-rebase", "--root");
    const [after] = (await readWith(repo, dev)).items;
    expect(after).toMatchObject({ id: before.id, status: "merged" });
    expect(after.merge.commit.sha).not.toBe(before.merge.commit.sha);
  });

  test("joins its repository's project from a teammate's folder", async () => {
    const [repo, other] = [new Repo(), new Repo()];
    const dev = new Developer(repo, { cwd: "/home/teammate/code" }).does("cart");
    const team = await teamFrom({ claude: folderOf(dev.files), repo: [other.folder, repo.folder] });
    expect(team.items).toMatchObject([{ title: "Add cart", status: "merged" }]);
    expect(team.projects).toHaveLength(2);
  });

  test("that only directs others stays unlinked, and one that builds hands its item to its subagent", async () => {
    const repo = new Repo();
    const dev = new Developer(repo).does("cart").ask();
    const calledAt = (repo.now - minute(0)) / MINUTE;
    dev.write("src/tax.ts", code("tax")).commit("Add tax");
    const idle = new Developer(repo, { session: OTHER_SESSION }).switchTo("look", "-c").ask().say();
    const team = await readWith(repo, dev, idle, briefly("a1", "Explore", calledAt, "Look.", "Seen."));
    expect(team.launches.map((launch) => partsOf(team, launch).map(([item, by]) => `${item} ${by}`))).toEqual([
      ["Add cart commit", "Add tax commit"],
      ["Add tax parent"],
      ["null null"],
    ]);
  });
});

describe("an owner's fix", () => {
  const fixes = (dev) => dev.ask("That is wrong").write("src/cart.ts", mended("cart")).commit("fix: the total");

  test("is a round of the item, as an amend is", async () => {
    const repo = new Repo();
    const dev = fixes(new Developer(repo).does("cart")).does("tax");
    dev.ask().write("src/tax.ts", mended("tax")).commit("Add tax", { amend: true });
    const { items } = await readWith(repo, dev);
    expect(items.map(roundsOf)).toEqual([["owner own-fix"], ["owner amend"]]);
    expect(items.map(({ merge, escapes }) => [merge.commits.length, escapes.length])).toEqual([
      [2, 0],
      [1, 0],
    ]);
  });

  test.each([
    ["after a push", (dev) => fixes(dev.run("git push"))],
    ["over a day later", (dev) => fixes(Object.assign(dev.repo, { now: dev.repo.now + DAY }) && dev)],
    ["in another session", (dev) => fixes(new Developer(dev.repo, { session: OTHER_SESSION }))],
  ])("%s is an item of its own, and a suspected escape", async (_, fix) => {
    const repo = new Repo();
    const dev = new Developer(repo).does("cart");
    const fixer = fix(dev);
    const [cart, ...others] = (await readWith(repo, dev, fixer)).items;
    expect([roundsOf(cart), escapesOf(cart), others.length]).toEqual([[], ["suspected same-lines"], 1]);
  });

  test("that is a revert is a confirmed escape", async () => {
    const repo = new Repo();
    const dev = new Developer(repo)
      .does("cart")
      .ask()
      .run("git revert HEAD", () => repo.revert("HEAD"));
    expect(escapesOf((await readWith(repo, dev)).items[0])).toEqual(["confirmed revert"]);
  });
});

test("one commit of two sessions is one item, and a fix blames the setting that wrote the lines", async () => {
  const repo = new Repo();
  const first = new Developer(repo).ask().write("src/cart.ts", code("cart"));
  const second = new Developer(repo, { session: OTHER_SESSION, model: SONNET }).does("tax");
  repo.commit("fix: tax", { "src/tax.ts": mended("tax") });
  const team = await readWith(repo, first, second);
  expect(team.items).toMatchObject([{ parts: [{ linkedBy: "lines" }, { linkedBy: "commit" }] }]);
  expect(outcomeRows(team, NO_FILTER)).toMatchObject([
    { model: SONNET, suspectedEscapes: 1, costPerCompletedItem: null },
    { suspectedEscapes: 0, costPerCompletedItem: sumTotals(team, NO_FILTER).cost },
  ]);
});

describe("work on a branch", () => {
  const onBranch = (repo) => new Developer(repo).switchTo("cart", "-c").does("cart");
  function squash(repo, message) {
    repo.git("switch", "-q", "main");
    repo.git("merge", "-q", "--squash", "cart");
    repo.commit(message);
  }

  test("is merged by a squash that lost its name", async () => {
    const repo = new Repo();
    const dev = onBranch(repo).ask().say();
    squash(repo, "Let people buy (#7)");
    const team = await readWith(repo, dev);
    expect(team.items).toMatchObject([{ id: "cart", status: "merged", prs: [{ number: 7 }], fixRounds: 0 }]);
    expect(team.launches[0].parts).toHaveLength(1);
  });

  test("that goes on after its squash is another item", async () => {
    const repo = new Repo();
    const dev = onBranch(repo);
    squash(repo, "Add cart (#7)");
    dev.switchTo("cart", "-C").does("tax");
    squash(repo, "Add tax (#8)");
    expect((await readWith(repo, dev)).items.map(({ id, merge }) => [id, merge.commit.pr])).toEqual([
      ["cart", 7],
      ["#8", 8],
    ]);
  });

  const FETCH = "gh api repos/acme/shop/pulls/7/comments --paginate";
  const answers = (dev, subject = "Round the total") => dev.write("src/cart.ts", mended("cart")).commit(subject);
  test.each([
    ["a review commit", (dev) => answers(dev.ask(), "Address PR feedback"), ["review review-commit"]],
    ["fetched comments", (dev) => answers(dev.ask().run(FETCH)), ["review fetched-comments"]],
    [
      "pasted findings",
      (dev) => answers(dev.ask("Total is off\nHigh Severity\nIt rounds.")),
      ["review pasted-findings"],
    ],
    [
      "two signals and one commit",
      (dev) => answers(dev.ask().run(FETCH), "review feedback"),
      ["review fetched-comments"],
    ],
    ["comments and no edit", (dev) => dev.ask().run(FETCH).say(), []],
    ["comments fetched after the work, and another task", (dev) => answers(dev.run(FETCH).ask()), []],
    ["a reply to a comment", (dev) => answers(dev.ask().run(`${FETCH}/1/replies -f body=Done`)), []],
    ["a feature about reviews", (dev) => answers(dev.ask(), "Show review comments in the cart"), []],
  ])("with %s has the rounds that it shows", async (_, goOn, rounds) => {
    const repo = new Repo();
    const dev = goOn(onBranch(repo));
    repo.git("switch", "-q", "main");
    repo.merge("cart");
    const [item] = (await readWith(repo, dev)).items;
    expect([roundsOf(item), item.fixRounds]).toEqual([rounds, rounds.length]);
  });

  test("has the rounds that a squash lists, where no transcript shows them", async () => {
    const repo = new Repo();
    const dev = onBranch(repo);
    squash(repo, "Add cart (#7)\n\n* Add cart\n\n* Apply suggestions from code review");
    expect(roundsOf((await readWith(repo, dev)).items[0])).toEqual(["review review-commit"]);
  });

  test.each([
    ["Verdict: FIX", ["gate verdict"], 1],
    ["Hard to say.", [], null],
  ])("counts a gate's %j with the commit that answers it", async (report, rounds, count) => {
    const repo = new Repo();
    const dev = onBranch(repo);
    const gate = briefly("a1", "reviewer", (repo.now - minute(0)) / MINUTE, "Review.", report, { branch: "cart" });
    repo.now += 2 * MINUTE;
    answers(dev, count ? "Address review findings" : "Round");
    repo.git("switch", "-q", "main");
    repo.merge("cart");
    const [item] = (await readWith(repo, dev, gate)).items;
    expect([roundsOf(item), item.fixRounds]).toEqual([rounds, count]);
  });
});

describe("whatever a developer does", () => {
  const ACTS = {
    talks: (dev) => dev.ask().say(),
    commits: (dev, name) => dev.does(name),
    commitsQuietly: (dev, name) => dev.does(name, { quiet: true }),
    edits: (dev, name) => dev.ask().write(`src/${name}.ts`, code(name)),
    commitsByHand: (dev, name) => dev.repo.commit(`By hand: ${name}`),
    changesModel: (dev) => Object.assign(dev, { model: SONNET }),
    usesBranch(dev, name) {
      dev.switchTo(name, "-c").does(name).switchTo("main");
      dev.repo.merge(name);
    },
  };
  const stories = fc.array(fc.constantFrom(...Object.keys(ACTS)), { minLength: 2, maxLength: 6 });
  function play(acts, after = async () => {}) {
    const dev = new Developer(new Repo()).ask().say();
    return acts
      .reduce(
        (done, act, index) => done.then(() => ACTS[act](dev, `thing${index}`)).then(() => after(dev)),
        Promise.resolve(),
      )
      .then(() => dev);
  }

  test("parts add up to their launch, and follow one another", () =>
    fc.assert(
      fc.asyncProperty(stories, async (acts) => {
        const dev = await play(acts);
        const [launch] = (await readWith(dev.repo, dev)).launches;
        expect(sumTokens(launch.parts, ({ tokens }) => tokens)).toEqual(launch.tokens);
        expect(sumBy(launch.parts, ({ requests }) => requests)).toBe(launch.requests);
        expect(sumBy(launch.parts, ({ cost }) => cost)).toBeCloseTo(launch.cost, 9);
        for (const [index, part] of launch.parts.slice(1).entries()) {
          expect(part.at).toBeGreaterThanOrEqual(launch.parts[index].end);
          expect(part.itemId).not.toBe(launch.parts[index].itemId);
        }
      }),
      { numRuns: 15 },
    ));

  test("the result is the same whichever of transcript and commit is read first", () =>
    fc.assert(
      fc.asyncProperty(stories, fc.infiniteStream(fc.constantFrom("claude", "repo", "none")), async (acts, reads) => {
        const [claude, db] = [tempFolder(), join(tempFolder(), "store.db")];
        const sourcesOf = (dev) => ({ claude: writeFiles(claude, dev.files), repo: dev.repo.folder });
        const dev = await play(acts, async (sofar) => {
          const kind = reads.next().value;
          if (kind !== "none") await teamFrom({ [kind]: sourcesOf(sofar)[kind] }, { db });
        });
        expect(figuresOf(await teamFrom(sourcesOf(dev), { db }))).toEqual(figuresOf(await teamFrom(sourcesOf(dev))));
      }),
      { numRuns: 12 },
    ));
});
