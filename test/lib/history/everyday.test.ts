import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { runs } from "../../support/runs";
import { Everyday } from "./everyday";

const isShallow = ({ work }) => existsSync(join(work.folder, ".git/shallow"));
const deepen = (team) => isShallow(team) && team.work.git("fetch", "-q", "--unshallow");

const HABITS = {
  "commit here": (team) => team.chore(team.work),
  "a colleague pushes": (team) => [team.chore(team.colleague), team.sync(team.colleague)],
  fetch: (team) => team.work.git("fetch", "-q"),
  pull: (team) => team.sync(team.work),
  "pull --rebase": (team) => team.sync(team.work, "--rebase"),
  rename: (team) => team.rename(),
  "clone again": (team) => team.cloneAgain(),
  "clone shallowly": (team) => team.cloneAgain("--depth=2"),
  move: (team) => team.move(),
  rewrite: (team) => [deepen(team), team.rewrite()],
};

/** One more than the rule needs, so that leaving the faulty item out would not do. */
const ITEMS = 11;

const habits = fc.array(fc.constantFrom(...Object.keys(HABITS), "read", "read", "read"), { maxLength: 2 });
const landing = fc.constantFrom("squash", "pull request", "merge", "fast-forward");
const days = fc.array(fc.record({ landing, habits }), { minLength: ITEMS, maxLength: ITEMS });
const plant = fc.record({
  day: fc.nat(ITEMS - 1),
  item: fc.nat(ITEMS - 1),
  kind: fc.constantFrom("revert", "fix"),
  where: fc.constantFrom("work", "colleague"),
});

async function play(plan, escapeAt = undefined) {
  const team = new Everyday();
  let wasHeld = false;
  async function read() {
    const subjects = team.work.git("log", "--format=%s", "main", "origin/main");
    wasHeld ||= /^(?:fix:|Revert)/m.test(subjects);
    const statuses = await team.statuses();
    if (wasHeld) expect(statuses).not.toContain("ready");
    return statuses;
  }
  for (const [day, { landing, habits }] of plan.entries()) {
    team.item(landing);
    if (day === escapeAt?.day) {
      team.escape(team[escapeAt.where], team.items[escapeAt.item % (day + 1)], escapeAt.kind);
    }
    for (const habit of habits) {
      if (habit === "read") await read();
      HABITS[habit]?.(team);
    }
  }
  await read();
  for (const clone of [team.colleague, team.work]) team.sync(clone);
  deepen(team);
  return read();
}

it("is never ready once a clone that was read has held the escape, whatever git is used for", async () => {
  const property = fc.asyncProperty(days, plant, async (plan, escapeAt) => {
    expect(await play(plan, escapeAt)).toEqual([escapeAt.kind === "revert" ? "blocked" : "review"]);
  });
  await fc.assert(property, { ...runs(4), endOnFailure: true });
}, 600_000);

it("is ready without the escape, once the clone is in reach", async () => {
  const property = fc.asyncProperty(days, async (plan) => {
    expect(await play(plan)).toEqual(["ready"]);
  });
  await fc.assert(property, { ...runs(2), endOnFailure: true });
}, 600_000);
