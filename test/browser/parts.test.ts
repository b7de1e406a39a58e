import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/seatwise";
import { startServer } from "../support/server";
import { soloDeveloper } from "../support/solo";
import { card, open, PHONE, rowsOf, says, seriousFindings, serving, sidewaysScroll } from "./browser";

const { claude, repo } = soloDeveloper().sources;
const server = serving(() => startServer(["--claude", claude, "--repo", repo, "--db", join(tempFolder(), "store.db")]));

test("a steward finds a session by an item's title, corrects one of its parts, and undoes that", async () => {
  const page = await open(server, "/launches?q=scale+a+recipe", PHONE);
  await page.getByRole("link", { name: "3 items" }).click();
  await says(page.locator("main")).toContain("worked on 3 items in 3 parts");
  const parts = () => rowsOf(page.getByRole("table", { name: "Parts" }));
  const recorded = await parts();
  expect(recorded[1].Item).toMatch(/^Scale a recipe by its servings direct-/);

  const form = card(page, "Correct the link");
  await form.getByLabel("What to correct").selectOption({ label: "Part 2: Scale a recipe by its servings" });
  await form.getByRole("combobox", { name: "Item" }).fill("scaling");
  await form.getByLabel("Reason").fill("It has a ticket");
  await form.getByRole("button", { name: "Save the link" }).click();
  await says(form).toMatch(/was linked to scaling on .+: It has a ticket/);
  expect(await parts()).toEqual(
    recorded.with(1, { ...recorded[1], Item: "scaling", "Linked by": "the steward's correction" }),
  );
  expect([await sidewaysScroll(page), await seriousFindings(page)]).toEqual([0, []]);

  await form.getByRole("listitem").getByLabel("Reason").fill("The wrong ticket");
  await form.getByRole("button", { name: "Undo the correction" }).click();
  await form.getByRole("listitem").waitFor({ state: "detached" });
  expect(await parts()).toEqual(recorded);
});

test("a direct item goes by its title, and tells of its part, its commits and its round", async () => {
  const page = await open(server, "/items", PHONE);
  await page.getByRole("link", { name: "Scale a recipe" }).click({ position: { x: 5, y: 5 } });
  await says(page.getByRole("heading", { level: 1 })).toContain("Scale a recipe by its servings");
  await says(card(page, "Fix rounds")).toMatch(/owner\s+called by the session's owner[\s\S]+Fix the rounding/);
  await says(card(page, "Timeline")).toMatch(
    /part 2 of 3.+linked by a commit that it made[\s\S]+Commit[\s\S]+Fix round 1[\s\S]+Commit/,
  );
  expect([await sidewaysScroll(page), await seriousFindings(page)]).toEqual([0, []]);
});
