import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../../db/store";
import { addDecisions } from "../../../db/writes/add-decisions";
import {
  agentFiles,
  briefly,
  edit,
  folderOf,
  itemNamed,
  launchNamed,
  ledgerFile,
  prompt,
  reply,
  SESSION,
  sessionFile,
  shell,
  teamOf,
} from "../../support/claude";
import { teamFrom, tempFolder } from "../../support/seatwise";

const linksOf = (team) =>
  Object.fromEntries(
    team.launches.map(({ agentId, itemId, linkedBy }) => [agentId, itemId && `${itemId} by ${linkedBy}`]),
  );

const developer = (id, at, branch, pr, brief = "Build it.") =>
  agentFiles(id, "developer", [
    prompt(at, brief),
    shell(at, `git switch -c ${branch}`),
    shell(at + 1, `git push -u origin ${branch} && gh pr create`, `https://example.test/acme/shop/pull/${pr}`),
  ]);

test("each rule links in its turn, and time alone links nothing", async () => {
  const claude = folderOf(
    briefly("ledger", "builder", 1, "Item: cart", "Done"),
    briefly("brief", "builder", 2, "  - **Item:** CART", "Item: cart-total"),
    briefly("report", "builder", 3, "Go", "Item: cart-total", { description: "Build cart" }),
    briefly("longest", "builder", 4, "Go", "Done", { description: "Fix cart-total, please" }),
    briefly("partial", "builder", 5, "Go", "Done", { description: "Fix carts" }),
    briefly("child", "Explore", 6, "Look", "Found", { parentAgentId: "brief" }),
  );
  const rows = [
    [0, "item.added", { id: "cart" }],
    [1, "seat.started", { role: "builder", agent: "ledger", session: SESSION, item: "cart-total" }],
  ];
  expect(linksOf(await teamFrom({ claude, workspace: folderOf(ledgerFile(rows)) }))).toEqual({
    ledger: "cart-total by ledger",
    brief: "cart by brief",
    report: "cart-total by report",
    longest: "cart-total by description",
    partial: null,
    child: "cart by parent",
  });
});

test("a plain team's items are its builders' branches, known by name, pull request or ticket", async () => {
  const team = await teamOf(
    developer("b1", 0, "feat/SHOP-12-coupon", 41),
    developer("b2", 2, "badge", 42, "Like #41, add a badge."),
    briefly("pr", "reviewer", 5, "Review PR 41.", "LGTM"),
    briefly("ticket", "reviewer", 6, "Go", "LGTM", { description: "Review SHOP-12" }),
    briefly("both", "reviewer", 7, "Compare #41 and #42.", "LGTM"),
    briefly("stood", "reviewer", 8, "Review this.", "LGTM", { branch: "badge" }),
    briefly("main", "developer", 9, "Tidy up.", "Done"),
    briefly("reader", "Explore", 10, "Look.", "Found", { branch: "other" }),
  );
  expect(linksOf(team)).toEqual({
    b1: "feat/SHOP-12-coupon by branch",
    b2: "badge by branch",
    pr: "feat/SHOP-12-coupon by mention",
    ticket: "feat/SHOP-12-coupon by mention",
    both: null,
    stood: "badge by branch",
    main: null,
    reader: null,
  });
  expect(team.items.map(({ prs }) => prs[0].number)).toEqual([41, 42]);
});

test("a session builds each branch that it edits on, as a part of its own", async () => {
  const one = await teamOf(sessionFile([prompt(0, "Go"), edit(1), edit(2, { gitBranch: "badge" })]));
  expect(one.launches).toMatchObject([{ seat: "session", role: "builder", itemId: "badge" }]);
  const two = await teamOf(
    sessionFile([prompt(0, "Go"), edit(1, { gitBranch: "coupon" }), edit(2, { gitBranch: "badge" })]),
  );
  expect(two.launches).toMatchObject([
    { role: "builder", itemId: null, parts: [{ itemId: "coupon" }, { itemId: "badge" }] },
  ]);
});

test("an unnamed seat builds if it edited, and gates if it printed a Verdict line", async () => {
  const team = await teamOf(
    agentFiles("a1", "general-purpose", [prompt(0, "Item: cart"), edit(1), reply(2, "Verdict: PASS")]),
    briefly("a2", "general-purpose", 3, "Item: cart", "Verdict: FIX"),
    briefly("a3", "general-purpose", 5, "Item: cart", "Yes, it is in cart.ts."),
  );
  expect(team.launches.map(({ role }) => role)).toEqual(["builder", "gate", "other"]);
  expect(team.items[0].verdicts.map(({ verdict }) => verdict)).toEqual(["FIX"]);
});

test("the steward's corrections beat every record, and move a gate's verdict with it", async () => {
  const claude = folderOf(
    briefly("b1", "builder", 0, "Item: cart", "Done"),
    briefly("g1", "reviewer", 2, "Item: tax", "Verdict: FIX"),
  );
  const db = join(tempFolder(), "store.db");
  const before = await teamFrom({ claude }, { db });
  const decided = { project: before.projects[0].id, reason: "Seen", at: 1 };
  addDecisions(openStore(db), [
    { kind: "link", launch: launchNamed(before, "g1").key, item: "cart", ...decided },
    { kind: "tier", item: "cart", tier: "full", ...decided },
    { kind: "status", item: "cart", status: "dropped", ...decided },
    { kind: "status", item: "cart", status: "done", ...decided, at: 2 },
  ]);
  const after = await teamFrom({ claude }, { db });
  expect(after.items).toHaveLength(1);
  expect(itemNamed(after, "cart")).toMatchObject({ tier: "full", status: "done", fixRounds: 1 });
});

test("a slice's name is its item's branch, whichever framework claims the launch", async () => {
  const team = await teamOf(briefly("b1", "wuwei:builder", 1, "# Brief: cart", "Done"));
  expect(team.launches).toMatchObject([{ framework: { name: "wuwei" } }]);
  expect(team.items).toMatchObject([{ id: "cart", branches: ["cart"] }]);
});
