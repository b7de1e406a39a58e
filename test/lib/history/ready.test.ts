// Ten clean-looking merges on a lower setting, and what must still keep them from being taken as evidence.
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
    story.ship(id, index + 1, {});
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

it("says where the clone ends, if the records go on", async () => {
  const story = tenMerges();
  const clone = story.clone();
  expect((await proposalOf(story, clone.folder)).caveats.join()).not.toContain("git fetch");
  story.now += 20 * DAY;
  story.commit('Revert "Add part3 (#4)" (#11)');
  story.add("later");
  expect(await proposalOf(story, clone.folder)).toMatchObject({
    status: "ready",
    caveats: expect.arrayContaining([expect.stringMatching(/up to 2026-10-01.* git fetch/)]),
  });
  clone.git("fetch", "-q");
  expect((await proposalOf(story, clone.folder)).status).toBe("blocked");
});
