import { expect, it } from "vitest";
import { readMessage } from "../../../ingest/git/message";

const read = (message) => readMessage(message.split("\n"), ["acme/shop"]);

it.each([
  "fix: total",
  "Fix the total (#4)",
  "fix(cart)!: total",
  "Fixed totals",
  "FIXES rounding",
  "hotfix - total",
  "[bugfix] total",
  "🐛 fix total",
  ":bug: Fix total",
  "SHOP-12 fix total",
  "SHOP-12: Fix total",
  "[SHOP-12] cart: fix total",
  "#12 - fix total",
  "(cart) fix total",
  "net/http: fix total",
  "Merge branch 'fix-total'",
  "Merge branch 'hotfix/1.2' into main",
  "Merged PR 12: Fix total",
  "Merge branch 'topic' into 'main'\n\nFix total\n\nSee merge request acme/shop!12",
])("%j is a fix", (message) => expect(read(message).isFix).toBe(true));

it.each([
  "feat: fix total",
  "docs(cart): fix a typo",
  "SHOP-12 test: fix a flake",
  "Add a fix for totals",
  "fixup! Add totals",
  "Fixtures for totals",
  "Fixed-width columns",
  "FIX-12 add totals",
  "Add totals\n\nfix: slip",
  'Revert "fix: total"',
  "Merge branch 'fixtures'",
  "Merge branch 'topic'\n\nfix: slip",
  "",
])("%j is no fix", (message) => expect(read(message).isFix).toBeUndefined());

it.each([
  ["Add totals (#41)", 41, undefined],
  ["Add totals for #41", undefined, undefined],
  ["Merge pull request #41 from acme/feat/cart", 41, "feat/cart"],
  ["Merge pull request 'Add totals' (#41) from feat/cart into main", 41, "feat/cart"],
  ["Merged in feat/cart (pull request #41)", 41, "feat/cart"],
  ["Merge branch 'feat/cart' into 'main'\n\nSee merge request acme/shop!41", 41, "feat/cart"],
  ["Merge remote-tracking branch 'origin/feat/cart'", undefined, "feat/cart"],
  ['Revert "Add totals (#41)"', undefined, undefined],
  ['Revert "Add totals (#41)" (#44)', 44, undefined],
])("%j lands pull request %s from %s", (message, pr, branch) => expect(read(message)).toMatchObject({ pr, branch }));

it("reads what a revert takes back, and tells it from landing the work again", () => {
  expect(read('Revert "Add totals (#41)" (#44)').reverts).toMatchObject({ prs: [41], title: read("Add totals").title });
  expect(read('Revert "Merge pull request #41 from acme/cart"').reverts.prs).toEqual([41]);
  expect(read('Revert "Close #12, from deadbeef1"').reverts).toMatchObject({ prs: undefined, shas: undefined });
  const restores = ['Revert "Revert "A""', 'Reapply "A"', 'Revert "Reapply "A""', 'Revert "Revert "Revert "A"""'];
  expect(restores.map((title) => read(title).reverts.restores)).toEqual([true, true, undefined, undefined]);
  expect(read("Reapply the discount after tax").reverts).toBeUndefined();
});

it("reads items and causes, in any line ending", () => {
  const body = [
    "WUWEI-Item: cart",
    "[WUWEI 5.3.0](x) · Item `tax` · full",
    'Fixes: ABCDEF123 ("x")',
    "Fixes: #12",
    "Fixes: SHOP-3",
  ];
  expect(read(["fix: total", "", ...body].join("\r\n"))).toMatchObject({
    subject: "fix: total",
    items: ["cart", "tax"],
    fixes: ["abcdef123"],
  });
});

it("knows a title again in another case, accent form or kind of space", () => {
  expect(read('Revert "add\u00a0cafe\u0301"').reverts.title).toBe(read("Add caf\u00e9").title);
});

it("takes only this repository's pull requests as the cause of a regression", () => {
  const causes =
    "regression from #1, introduced\nin PR 2, caused by acme/shop#3, regressed by https://example.test/acme/shop/pull/4";
  expect(read(`fix: total\n\n${causes}, introduced by other/lib#5, see #6, caused by 7 callers`).regresses).toEqual([
    1, 2, 3, 4,
  ]);
});
