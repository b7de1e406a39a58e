import { expect, test } from "vitest";
import { commitsInCommand, confirmCommits, findQuietSwitch, titleKey } from "../../../lib/text/commit-commands";
import { answersReview } from "../../../lib/text/reviews";

test.each([
  'git commit -m "Add the cart"',
  'git -C "/work/my shop" -c user.name="A Dev" --no-pager commit -m "Add the cart"',
  'git commit -q \\\n  -m "Add the cart" \\\n  -m "Body"',
  "git add -A && git commit -qam 'Add the cart' && git push",
  "git -C /work/shop commit --message=\"Add the cart\" -m 'Body'",
  "git commit -m \"$(cat <<'EOF'\nAdd the cart\n\nBody\nEOF\n)\"",
  "git commit -F - <<EOF\nAdd the cart\nEOF",
  'git commit -m "Add the cart\n\nBody"',
])("the subject of %j is read", (command) => {
  expect(commitsInCommand(command)).toMatchObject([{ did: "commit", title: titleKey("Add the cart") }]);
});

test.each(["git commit --dry-run", "git commit-tree abc", "git log --grep commit"])("%j makes no commit", (command) => {
  expect(commitsInCommand(command)).toEqual([]);
});

test("what git printed beats the command", () => {
  const output = "ok\n[feat/cart (root-commit) 1a2b3c4] SHOP-1: Add the cart\n 1 file changed";
  expect(confirmCommits(commitsInCommand("git commit -m 'Add the cart'"), output, true)).toMatchObject([
    { sha: "1a2b3c4", branch: "feat/cart", title: titleKey("SHOP-1: Add the cart") },
  ]);
  expect(confirmCommits(commitsInCommand("git commit"), "nothing to commit", false)).toEqual([]);
});

test.each([
  ["fix(cart): address the remaining PR feedback", true],
  ["Apply suggestions from code review", true],
  ["review feedback", true],
  ["Rename the total per code review", true],
  ["Add a box for review comments", false],
  ["Fix a misleading comment", false],
  ["Validate the address field", false],
  ["Send mail after review is approved", false],
])("the subject %j answers a review: %s", (subject, answers) => expect(answersReview(subject)).toBe(answers));

test.each([
  ['git commit -m "Add the cart" --amend', true],
  ['git commit -m "Explain --amend"', undefined],
  ["git commit -m 'Add the cart' && git commit --amend", undefined],
])("whether %j amends at first", (command, amends) => {
  expect(commitsInCommand(command)[0].amends).toBe(amends);
});

test.each([
  ["git switch -q main && git pull", "main"],
  ["git checkout feat/cart >/dev/null 2>&1", "feat/cart"],
  ["git checkout main", undefined],
  ["git checkout -q src/cart.ts", undefined],
  ["git checkout -q main -- Makefile", undefined],
  ["git checkout -q 1a2b3c4", undefined],
  ["git switch -q --detach main", undefined],
])("the branch that %j switches to unheard", (command, branch) => {
  expect(findQuietSwitch(command)).toBe(branch);
});
