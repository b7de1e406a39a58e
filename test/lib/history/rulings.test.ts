import { expect, it } from "vitest";
import { openStore } from "../../../db/store";
import { addDecisions } from "../../../db/writes/add-decisions";
import { NO_FILTER } from "../../../lib/model";
import { makeRuling } from "../../../lib/reports/decisions";
import { makeProposals } from "../../../lib/reports/rule/proposals";
import { edited, escapesOf, Story } from "./story";

function suspectedCart() {
  const story = new Story();
  const sha = story.ship("cart", 41);
  story.commit("fix: total", { "src/cart.ts": edited("cart", 0) });
  return { story, sha };
}

/** Always at one moment, as from clocks that disagree. */
async function rule(story, action, request = {}) {
  const ruling = makeRuling(await story.team(), { action, item: "CART", reason: "I read it", ...request }, 1e12);
  const store = openStore(story.db);
  addDecisions(store, [ruling]);
  store.$client.close();
  return escapesOf((await story.items()).cart);
}

it("lets the latest ruling stand, until it is undone", async () => {
  const { story } = suspectedCart();
  expect(await rule(story, "dismiss")).toEqual(["dismissed same-lines"]);
  expect(await rule(story, "confirm")).toEqual(["confirmed same-lines"]);
  expect(await rule(story, "undo")).toEqual(["suspected same-lines"]);
  await expect(rule(story, "undo")).rejects.toThrow("cart has no ruling to undo.");
});

it("records an escape once, and undoes its dismissal before the record", async () => {
  const story = new Story();
  story.ship("cart", 41);
  await rule(story, "record");
  expect(await rule(story, "record")).toEqual(["confirmed recorded"]);
  expect(await rule(story, "dismiss")).toEqual(["dismissed recorded"]);
  expect(await rule(story, "undo")).toEqual(["confirmed recorded"]);
  expect(await rule(story, "undo")).toEqual([]);
});

it("makes one escape of a recorded cause and the fix that the later item merged", async () => {
  const story = new Story();
  story.ship("cart", 41);
  story.add("repair");
  story.commit("fix: total (#42)", { "src/cart.ts": edited("cart", 0) });
  story.done("repair", 42);
  expect(await rule(story, "record", { causedFix: "repair" })).toEqual(["confirmed recorded"]);
  expect(await rule(story, "undo")).toEqual(["suspected same-lines"]);
});

it.each([
  ["dismiss", "ready"],
  ["confirm", "blocked"],
])("lets %s turn a proposal from review to %s, also after a full re-read", async (action, status) => {
  const story = new Story();
  for (let pr = 1; pr <= 10; pr++) {
    const item = pr === 1 ? "cart" : `item${pr}`;
    story.record("seat.started", {
      role: "builder",
      agent: `a${pr}`,
      session: "s",
      item,
      model: "claude-sonnet-5-5",
      effort: "medium",
    });
    story.ship(item, pr);
  }
  story.commit("fix: total", { "src/cart.ts": edited("cart", 0) });
  const statuses = async () => makeProposals(await story.team(), NO_FILTER).map((proposal) => proposal.status);
  expect(await statuses()).toEqual(["review"]);
  await rule(story, action);
  expect(await statuses()).toEqual([status]);
  const store = openStore(story.db);
  store.$client.exec("delete from facts; delete from readings; delete from sources");
  store.$client.close();
  expect(await statuses()).toEqual([status]);
});

it("keeps a ruling when every hash changes and the history is read anew", async () => {
  const { story } = suspectedCart();
  await rule(story, "dismiss");
  story.git("rebase", "-q", "--force-rebase", "--root");
  const { cart } = await story.items();
  expect(cart.escapes).toMatchObject([
    { status: "dismissed", commit: { sha: story.head }, ruling: { reason: "I read it" } },
  ]);
});

it("keeps a ruling when stronger evidence of the same defect turns up", async () => {
  const story = new Story();
  story.ship("cart", 41);
  story.add("repair", { why: "Left over from cart" });
  expect(await rule(story, "dismiss")).toEqual(["dismissed follow-up"]);
  story.commit("fix: total (#42)", { "src/cart.ts": edited("cart", 0) });
  story.done("repair", 42);
  expect(escapesOf((await story.items()).cart)).toEqual(["dismissed same-lines"]);
  expect(await rule(story, "undo")).toEqual(["suspected same-lines"]);
});

it("keeps a confirmed escape whose commit has left the history", async () => {
  const { story, sha } = suspectedCart();
  await rule(story, "confirm");
  story.git("reset", "-q", "--hard", sha);
  expect(escapesOf((await story.items()).cart)).toEqual(["confirmed same-lines"]);
});

it("does not let a dismissal cover the next fix, and then asks which escape is meant", async () => {
  const { story } = suspectedCart();
  await rule(story, "dismiss");
  story.commit("fix: total", { "src/cart.ts": edited("cart", 0, 1) });
  const { id } = (await story.items()).cart.escapes[1];
  await expect(rule(story, "confirm")).rejects.toThrow(`${id}: suspected same-lines`);
  expect(await rule(story, "confirm", { escape: id })).toEqual(["dismissed same-lines", "confirmed same-lines"]);
});

it("says what is wrong with a request", async () => {
  const { story } = suspectedCart();
  story.add("tax");
  const team = await story.team();
  const ask =
    (request, items = team.items) =>
    () =>
      makeRuling({ ...team, items }, { action: "confirm", item: "cart", reason: "r", ...request }, 0);
  expect(ask({ reason: " " })).toThrow("needs a reason");
  expect(ask({ item: "car" })).toThrow('No item is named "car"');
  expect(ask({ item: "tax" })).toThrow("tax has no escape to confirm");
  expect(ask({ escape: "nope" })).toThrow('no escape "nope"');
  expect(ask({ action: "record", item: "tax" })).toThrow("only a merged item");
  expect(ask({ action: "record", causedFix: "cart" })).toThrow("its own fix");
  const twice = [...team.items, ...team.items.map((item) => ({ ...item, project: { id: "acme/site" } }))];
  expect(ask({}, twice)).toThrow(/--project .*acme\/site/);
  expect(ask({ project: team.projects[0].id }, twice)().project).toBe(team.projects[0].id);
});

it("does not let a dismissed suspicion cover a revert that lands later", async () => {
  const story = new Story();
  story.ship("cart", 41);
  story.add("repair", { why: "cart looks slow" });
  expect(await rule(story, "dismiss")).toEqual(["dismissed follow-up"]);
  story.commit('Revert "Add cart (#41)" (#42)');
  story.done("repair", 42);
  expect(escapesOf((await story.items()).cart)).toEqual(["confirmed revert"]);
  expect(await rule(story, "dismiss")).toEqual(["dismissed revert"]);
});
