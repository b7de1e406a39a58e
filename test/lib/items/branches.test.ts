import { expect, test } from "vitest";
import { writeHistory } from "../../../demo/writers/history";
import {
  agentFiles,
  briefly,
  edit,
  folderOf,
  minute,
  prompt,
  reply,
  sessionFile,
  shell,
  teamOf,
} from "../../support/claude";
import { teamFrom, tempFolder } from "../../support/seatwise";

const opened = (number) => `https://example.test/acme/shop/pull/${number}`;
const on = (gitBranch, lines) => lines.map((line) => ({ ...line, gitBranch }));
const itemsOf = (team) =>
  Object.fromEntries(team.launches.map(({ agentId, itemId }) => [agentId, itemId ?? undefined]));
const pullRequestsOf = (team) => Object.fromEntries(team.items.map(({ id, prs }) => [id, prs.map((pr) => pr.number)]));
const developer = (id, at, branch, more = {}) =>
  agentFiles(id, "developer", [prompt(at, "Build it."), edit(at + 1)], { branch, ...more });

test.each(["main", "HEAD"])(
  "a builder whose lines say %s keeps the pull request of the branch it made",
  async (branch) => {
    const work = [shell(1, "git switch -c badge"), shell(2, "git push -u origin HEAD && gh pr create", opened(7))];
    const team = await teamOf(agentFiles("b1", "developer", [prompt(0, "Build it."), ...work], { branch }));
    expect(pullRequestsOf(team)).toEqual({ badge: [7] });
  },
);

test("a session's pull request is of the branch that it moved on to, or that --head names", async () => {
  const team = await teamOf(
    developer("b1", 0, "coupon"),
    developer("b2", 2, "badge"),
    developer("b3", 4, "tax"),
    sessionFile([
      prompt(0, "Go"),
      on("coupon", shell(6, "git push origin coupon && gh pr create", opened(1))),
      on("badge", shell(7, "git push && gh pr create", opened(2))),
      on("badge", shell(8, 'gh pr create --title "feat(tax): round; once" \\\n  --head tax', opened(3))),
    ]),
  );
  expect(pullRequestsOf(team)).toEqual({ coupon: [1], badge: [2], tax: [3] });
});

test("a builder works on the branch that it edited, wherever the checkout stands when it ends", async () => {
  const ending = (id, branch, gitBranch) =>
    agentFiles(id, "developer", [prompt(0, "Build it."), edit(1), reply(2, "Done", { gitBranch })], { branch });
  expect(itemsOf(await teamOf(ending("b1", "badge", "main"), ending("b2", "tax", "coupon")))).toEqual({
    b1: "badge",
    b2: "tax",
  });
});

test("a builder that opens a pull request of its own is not drawn to the work that its brief refers to", async () => {
  const opening = (id, at, branch, brief, number) =>
    agentFiles(id, "developer", [prompt(at, brief), shell(at + 1, "gh pr create", opened(number))], { branch });
  const team = await teamOf(opening("b1", 0, "coupon", "Build it.", 41), opening("b2", 2, "badge", "Like #41.", 42));
  expect(itemsOf(team)).toEqual({ b1: "coupon", b2: "badge" });
});

test("a helper in its builder's worktree makes no item of the worktree's branch", async () => {
  const branch = "worktree-agent-b1";
  const team = await teamOf(
    agentFiles("b1", "developer", [prompt(0, "Build it."), shell(5, "git push origin HEAD:badge")], { branch }),
    developer("b2", 1, branch, { parentAgentId: "b1" }),
  );
  expect(itemsOf(team)).toEqual({ b1: "badge", b2: "badge" });
});

test("two branches of one ticket are told apart by their names, and the ticket alone names neither", async () => {
  const team = await teamOf(
    developer("b1", 0, "feat/SHOP-12-api"),
    developer("b2", 2, "feat/SHOP-12-page"),
    briefly("g1", "reviewer", 5, "Review feat/SHOP-12-page.", "LGTM"),
    briefly("g2", "reviewer", 5, "Review SHOP-12.", "LGTM"),
  );
  expect(itemsOf(team)).toMatchObject({ g1: "feat/SHOP-12-page", g2: undefined });
});

test("a builder that opens the pull request of another's branch works on that one", async () => {
  const lines = [prompt(2, "Finish feat/x."), shell(3, "gh pr create --head feat/x", opened(7))];
  const team = await teamOf(
    developer("b1", 0, "feat/x"),
    agentFiles("b2", "developer", lines, { branch: "worktree-b2" }),
  );
  expect(itemsOf(team)).toEqual({ b1: "feat/x", b2: "feat/x" });
});

test("a pull request that a person opened is known from its merge", async () => {
  const repo = tempFolder();
  writeHistory(repo, "git@example.test:acme/shop.git", [
    { at: minute(9), message: "Merge pull request #41 from acme/badge", files: { "a.ts": "1\n" } },
  ]);
  const claude = folderOf(developer("b1", 0, "badge"), briefly("g1", "reviewer", 3, "Review #41.", "Verdict: FIX"));
  expect((await teamFrom({ claude, repo })).items).toMatchObject([{ id: "badge", status: "merged", fixRounds: 1 }]);
});

test("a session that was told its item builds it on a branch of any name", async () => {
  const team = await teamOf(sessionFile([prompt(0, "Item: cart"), edit(1)], { branch: "feat/x" }));
  expect(team.items).toMatchObject([{ id: "cart", branches: ["feat/x"], parts: [{ role: "builder" }] }]);
});
