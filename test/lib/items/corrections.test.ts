import { expect, test } from "vitest";
import { deriveTeam } from "../../../lib/derive/team";
import { NO_FILTER, nameOfItem, spanOfPart, standingCorrections } from "../../../lib/model";
import { makeCorrection } from "../../../lib/reports/decisions";
import { launchSpends } from "../../../lib/reports/outcomes/spending";
import { Machine, smallTeam } from "../../share/support";
import { soloDeveloper } from "../../support/solo";

const machine = await Machine.reading(soloDeveloper().sources);
await machine.read(smallTeam({ items: 2 }));
const recorded = machine.team;
const { key, parts } = recorded.launches.find(({ project }) => project.id === "acme/recipes");
const [first, second, third] = parts.map(({ itemId }) => itemId);

const launchOf = (team) => team.launches.find((launch) => launch.key === key);
const linksOf = (team) => launchOf(team).parts.map(({ itemId, linkedBy }) => `${itemId} ${linkedBy}`);
const link =
  (item, index = undefined) =>
  (launch) => ({
    kind: "link",
    item,
    part: index === undefined ? undefined : spanOfPart(launch, launch.parts[index]),
  });
const undo = (launch) => ({ kind: "undo-link", correction: standingCorrections(launch.corrections).at(-1)?.at });

/** All at one moment, as on a clock that stands still. */
function after(...requests) {
  let team = recorded;
  const decisions = [];
  for (const request of requests) {
    decisions.push(makeCorrection(team, { launch: key, reason: "Checked.", ...request(launchOf(team)) }, 1));
    team = deriveTeam({ ...recorded, decisions }, recorded.config);
  }
  return team;
}

test("a corrected part takes its commits along, and the others stay", () => {
  const team = after(link("scaling", 1));
  expect(linksOf(team)).toEqual([`${first} commit`, "scaling correction", `${third} commit`]);
  expect(team.items.find(({ id }) => id === "scaling").merge.commits.length).toBe(2);
  expect(team.items.map(({ id }) => id)).not.toContain(second);
});

test("a direct item keeps its title when the whole launch is linked to it", () => {
  const item = after(link(first.toUpperCase())).items.find(({ id }) => id === first);
  expect([nameOfItem(item), item.parts[0].cost]).toEqual(["Import recipes from a web page", launchOf(recorded).cost]);
});

test.each([
  ["a part", [link("scaling", 1), undo]],
  ["an unlinked part", [link("", 2), undo]],
  ["a part that was corrected twice", [link("scaling", 1), link(first, 1), undo]],
  ["the whole launch", [link("scaling", 1), link("all"), undo]],
])("an undo gives %s back to the records", (_, requests) => {
  const team = after(...requests);
  expect(linksOf(team)).toEqual(linksOf(recorded));
  expect(team.items.map(({ id }) => id)).toEqual(recorded.items.map(({ id }) => id));
});

test("an undo leaves the corrections of other parts", () => {
  expect(linksOf(after(link("import", 0), link("manual", 2), undo))).toEqual([
    "import correction",
    `${second} commit`,
    `${third} commit`,
  ]);
});

test("another project's item, a part that is gone and an undo of nothing are refused", () => {
  expect(() => after(link("shop-1", 0))).toThrow("shop-1 is an item of");
  expect(() => after(() => ({ kind: "link", item: "x", part: { from: 5, to: 9 } }))).toThrow("no longer has that part");
  expect(() => after(link("x"), undo, undo)).toThrow("no longer stands");
});

test("a launch that is listed for some of its parts shows what those spent", () => {
  const spends = launchSpends(recorded, NO_FILTER, ({ itemId }) => itemId === second);
  expect(spends.map(({ launch, cost }) => [launch.key, cost])).toEqual([[key, parts[1].cost]]);
});
