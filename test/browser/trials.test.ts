import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/seatwise";
import { startServer } from "../support/server";
import { Shop } from "../support/shop";
import { card, open, rowsOf, says, serving, visit } from "./browser";

const dollars = (text) => Number(text.replace(/[^\d.]/g, ""));

describe("the demo's trials", () => {
  const server = serving(() => startServer([], { command: "demo" }));
  const finished = (page) => card(page, /^builder standard in kiosk Stopped/);

  test("lead from an arm's figures to items that add up to them", async () => {
    const page = await open(server, "/trials");
    await says(finished(page)).toContain("opus-5-5 low is cheaper than opus-5-5 medium.");
    const [, lower] = await rowsOf(finished(page).getByRole("table"));
    await finished(page).getByRole("link", { name: lower["Items' cost"], exact: true }).click();
    await says(page.locator("main")).toContain(`${lower.Items} items, ${lower.Merged} merged.`);
    const items = await rowsOf(page.getByRole("table", { name: "Items" }));
    const spent = items.reduce((sum, { Cost }) => sum + dollars(Cost), 0);
    expect(items.map(({ Status }) => Status)).toContain("dropped");
    expect(spent).toBeCloseTo(dollars(lower["Items' cost"]), 0);
    expect(spent / Number(lower.Merged)).toBeCloseTo(dollars(lower["Per merged item"]), 1);
  });

  test("stand first in Compare, and show in the proposal and the retro", async () => {
    const page = await open(server, "/compare?project=kiosk&seat=builder");
    await says(page.locator("main strong").first()).toBe("opus-5-5 low is cheaper than opus-5-5 medium.");
    await page.getByRole("link", { name: /^Trial of builder standard/ }).click();
    await finished(page).getByRole("link", { name: "The rule's proposal" }).click();
    await says(page.locator("main")).toContain("All the items that count were assigned at random");
    await visit(page, "/");
    await says(card(page, "Assigned at random")).toMatch(/sentinel-security standard[\s\S]*more items would decide it/);
  });
});

describe("a team that has tried nothing", () => {
  const server = serving(async () => {
    const shop = new Shop().merged(3, "builder", "standard", "opus medium");
    await shop.team();
    const { claude, workspace, repo } = shop.sources;
    return startServer([
      "--claude",
      claude,
      "--workspace",
      workspace,
      "--repo",
      repo,
      "--db",
      join(tempFolder(), "s.db"),
    ]);
  });

  test("starts the retro's suggestion with one click, learns what to install, and stops it", async () => {
    const page = await open(server, "/");
    await card(page, "Needs you")
      .getByRole("button", { name: /^Start/ })
      .click();
    await card(page, "Assigned at random").getByRole("link").click();
    await says(card(page, /Running/)).toMatch(/No launch is recorded in this trial yet[\s\S]*claude plugin install/);
    await page.getByRole("button", { name: /^Stop/ }).click();
    await says(card(page, /Stopped/)).toContain("stopped because you stopped it");
  });

  test("is told why a trial of its own is refused, and keeps what it typed", async () => {
    const page = await open(server, "/trials");
    const own = card(page, "Choose your own");
    await own.getByLabel("Seat to try").selectOption({ label: "builder full" });
    await own.getByLabel("Lower setting").fill("opus xhigh");
    await own.getByRole("button").click();
    await says(own).toContain("is not lower than");
    expect(await own.getByLabel("Lower setting").inputValue()).toBe("opus xhigh");
    await own.getByLabel("Lower setting").fill("medium");
    await own.getByLabel(/Until the cost/).check();
    await own.getByRole("button").click();
    await says(card(page, /^builder full .*Running/)).toContain("It stops once the cost is decided");
  });
});
