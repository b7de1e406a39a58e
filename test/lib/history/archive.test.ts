// What a repository once showed stays, and one that is out of reach vouches for no more than it saw.
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { DAY } from "../../../lib/util";
import { seatwise, teamFrom, tempFolder } from "../../support/seatwise";
import { Everyday } from "./everyday";
import { escapesOf } from "./story";

afterEach(() => vi.useRealTimers());

const summaryOf = ({ items }) =>
  items.map((item) => [item.status, ...escapesOf(item), ...(item.unchecked ? ["unchecked"] : [])].join(", ")).sort();
const SHOWN = ["merged", "merged, confirmed revert"];

/** Two items, of which the first was reverted, all pushed and read. */
async function afterRevert(how = "squash") {
  const team = new Everyday();
  for (const _ of SHOWN) team.item(how);
  team.escape(team.work, team.items[0], "revert");
  team.sync(team.work);
  expect(summaryOf(await team.team())).toEqual(SHOWN);
  return team;
}

it.each([
  ["a rename on the forge", (team) => team.rename()],
  ["a move", (team) => team.move()],
  ["a move with no remote", (team) => [team.work.git("remote", "remove", "origin"), team.move()]],
  ["a shallow clone in its place", (team) => team.cloneAgain("--depth=1")],
  ["a rebase of the item together with its revert", (team) => team.rewrite()],
  ["a forced push that drops the revert", ({ work }) => [work.git("reset", "--hard", "@^"), work.git("push", "-f")]],
])("an escape outlives %s", async (_, then) => {
  const team = await afterRevert("fast-forward");
  then(team);
  expect(summaryOf(await team.team())).toEqual(SHOWN);
});

it.each([
  ["revert", "merged, confirmed revert"],
  ["fix", "merged, suspected same-lines"],
])("an item and its %s that are rebased together before any read are an escape", async (kind, shown) => {
  const team = new Everyday();
  team.item("fast-forward");
  team.escape(team.work, team.items[0], kind);
  team.rewrite();
  expect(summaryOf(await team.team())).toEqual([shown]);
});

it("the revert of a merge counts after a rebase has dropped that merge", async () => {
  const team = new Everyday();
  team.item("merge");
  team.work.revert("-m1", "HEAD");
  team.chore(team.colleague);
  team.sync(team.colleague);
  team.sync(team.work, "--rebase");
  expect(summaryOf(await team.team())).toEqual(["merged, confirmed revert"]);
});

it("merges outlive a history that is squashed into a new first commit", async () => {
  const team = await afterRevert();
  team.work.git("checkout", "-q", "--orphan", "fresh");
  team.work.commit("Begin again");
  team.work.git("branch", "-M", "main");
  team.work.git("push", "-qf", "origin", "main");
  expect(summaryOf(await team.team())).toEqual(SHOWN);
  team.cloneAgain();
  expect(summaryOf(await team.team())).toEqual(SHOWN);
});

it("a default branch that was renamed on the forge is followed", async () => {
  const team = new Everyday();
  for (const _ of SHOWN) team.item("squash");
  team.escape(team.colleague, team.items[0], "revert");
  team.sync(team.colleague);
  team.in(join(team.home, "forge/acme/shop.git")).git("branch", "-m", "main", "trunk");
  team.work.git("fetch", "-q");
  expect(summaryOf(await team.team())).toEqual(SHOWN);
});

it("rulings stay with a repository that has no remote when another takes its folder", async () => {
  const team = new Everyday();
  team.work.git("remote", "remove", "origin");
  team.item("merge");
  expect(seatwise(["escape", "record", "feat/thing0", "--reason", "It threw", "--db", team.db]).status).toBe(0);
  rmSync(team.work.folder, { recursive: true });
  team.in(team.home).git("init", "-q", "-b", "main", team.work.folder);
  team.work.commit("Start a blog");
  team.item("merge");
  const { items } = await teamFrom({}, { db: team.db });
  expect(items.map(escapesOf)).toEqual([["confirmed recorded"], []]);
});

it("an item that a forced push drops is merged no longer", async () => {
  const team = new Everyday();
  team.item("fast-forward");
  team.sync(team.work);
  expect(summaryOf(await team.team())).toEqual(["merged"]);
  team.work.git("reset", "--hard", "@^");
  team.work.git("push", "-f");
  expect(summaryOf(await team.team())).toEqual(["open"]);
});

it("what lies below a gap that a shallow clone leaves is unchecked until it is deepened", async () => {
  const team = await afterRevert();
  for (const _ of [1, 2]) team.chore(team.work);
  team.cloneAgain("--depth=1");
  expect(summaryOf(await team.team())).toEqual(["merged, confirmed revert, unchecked", "merged, unchecked"]);
  team.work.git("fetch", "-q", "--unshallow");
  expect(summaryOf(await team.team())).toEqual(SHOWN);
});

it("a folder that has gone leaves its last merges unchecked, until it is back", async () => {
  const team = await afterRevert();
  const away = join(team.home, "away");
  renameSync(team.work.folder, away);
  const { items } = await teamFrom({}, { db: team.db });
  expect(items.map(({ unchecked }) => unchecked)).toEqual(items.map(() => expect.stringContaining("has moved")));
  renameSync(away, team.work.folder);
  expect(summaryOf(await team.team())).toEqual(SHOWN);
});

it("another repository in the same folder is another project", async () => {
  const team = await afterRevert();
  rmSync(team.work.folder, { recursive: true });
  team.in(team.home).git("init", "-q", "-b", "main", team.work.folder);
  team.work.git("remote", "add", "origin", "https://example.test/acme/blog.git");
  team.work.commit("Start a blog");
  team.item("fast-forward");
  const { items } = await teamFrom({}, { db: team.db });
  expect(items.map((item) => [item.project.id, item.status, item.escapes.length])).toEqual([
    ["acme/shop", "merged", 1],
    ["acme/shop", "merged", 0],
    ["acme/blog", "merged", 0],
  ]);
});

it("work through a symbolic link belongs to the repository", async () => {
  const team = new Everyday();
  const [real, link] = [team.work, join(team.home, "current")];
  symlinkSync(real.folder, link);
  team.work = team.in(link);
  team.item("merge");
  expect((await team.team()).projects.map(({ id }) => id)).toEqual(["acme/shop"]);
});

it("imported history vouches as of its share", async () => {
  const team = new Everyday();
  team.now = Math.floor(Date.now() / DAY - 1) * DAY;
  team.item("merge");
  const [file, db] = [join(team.home, "share.jsonl"), join(tempFolder(), "store.db")];
  expect(seatwise(["share", file, "--db", team.db]).status).toBe(0);
  rmSync(join(process.env.HOME, ".claude"), { recursive: true });
  expect(seatwise(["import", file, "--db", db]).status).toBe(0);
  expect(summaryOf(await teamFrom({}, { db }))).toEqual(["merged"]);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 4 * DAY });
  expect(summaryOf(await teamFrom({}, { db }))).toEqual(["merged, unchecked"]);
});
