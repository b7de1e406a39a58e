// Ten clean-looking merges on a lower setting, and what must still keep them from being taken as evidence.
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { NO_FILTER } from "../../../lib/model";
import { proposalJson } from "../../../lib/reports/rule/json";
import { makeProposals } from "../../../lib/reports/rule/proposals";
import { DAY } from "../../../lib/util";
import { Story } from "./story";

const ids = Array.from({ length: 10 }, (_, index) => `part${index}`);

const launch = (story, item, role = "builder") =>
  story.record("seat.started", {
    role,
    agent: `${role}-${item}`,
    session: "s",
    model: "claude-sonnet-5-5",
    effort: "medium",
    item,
  });

function tenMerges() {
  const story = new Story();
  for (const [index, id] of ids.entries()) {
    launch(story, id);
    story.ship(id, index + 1);
  }
  return story;
}

const proposalOf = async (story, repo = story.folder) =>
  proposalJson(makeProposals(await story.team(repo), NO_FILTER)[0]);

it("counts no item that the seat first saw after its merge", async () => {
  const story = new Story();
  for (const [index, id] of ids.entries()) story.ship(id, index + 1, {});
  for (const id of ids) launch(story, id);
  const { status, merged, leftOut } = await proposalOf(story);
  expect([status, merged, leftOut[0].reason]).toEqual(["collecting", 0, "after-merge"]);
});

it("says where another seat also built", async () => {
  const story = tenMerges();
  launch(story, "part0", "implementer");
  expect((await proposalOf(story)).caveats.join()).toContain("Another seat also built on 1 of");
});

it("waits for a fetch where the clone is out of touch, but not for merges that it followed for 14 days", async () => {
  const story = tenMerges();
  const clone = story.clone();
  const fetchedAt = (time) => utimesSync(join(clone.folder, ".git/FETCH_HEAD"), time / 1000, time / 1000);
  expect((await proposalOf(story, clone.folder)).status).toBe("ready");
  fetchedAt(story.now + 15 * DAY);
  expect((await proposalOf(story, clone.folder)).status).toBe("ready");
  fetchedAt(story.now + 13 * DAY);
  story.commit('Revert "Add part3 (#4)" (#11)');
  expect(await proposalOf(story, clone.folder)).toMatchObject({
    status: "unmeasured",
    reason: expect.stringContaining("git fetch"),
  });
  clone.git("fetch", "-q");
  expect((await proposalOf(story, clone.folder)).status).toBe("blocked");
});

it("is held up by a revert of nobody's work, while an item that began before it has no merge", async () => {
  const story = tenMerges();
  story.revert(story.commit("Before it began", { "a.ts": "a\n" }));
  story.add("coupon");
  launch(story, "coupon");
  expect((await proposalOf(story)).status).toBe("ready");
  story.revert(story.commit("Take vouchers (#99)", { "b.ts": "b\n" }));
  expect(await proposalOf(story)).toMatchObject({
    status: "unmeasured",
    reason: expect.stringMatching(/coupon was not found.*Revert "Take vouchers/),
  });
  story.record("item.dropped", { id: "coupon" });
  expect((await proposalOf(story)).status).toBe("ready");
});
