import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { startServer } from "../support/server";
import { card, download, open, rowsOf, says, serving } from "./browser";

// These share one demo, and the last changes its table.
describe("journeys", () => {
  const demo = serving(() => startServer([], { command: "demo" }));

  test("a steward follows a suspected escape to its evidence, dismisses it, and sees the proposal turn ready", async () => {
    const page = await open(demo, "/");
    const need = card(page, "Needs you").getByRole("link", { name: "A suspected escape on" });
    const [, id, proposal] = /escape on (\S+)\s+It holds up ([^:]+):/.exec(await need.innerText());
    await need.click();

    const review = card(page, `${id} A fix to the same lines`);
    await says(review).toMatch(/The merge[\s\S]+The later commit[\s\S]+fix: [\s\S]+src\/\S+:\d+[\s\S]+sentinel-/);
    await says(review).toContain("Waits for a ruling");
    await review.getByLabel("Reason").fill("A new requirement");
    await page.keyboard.press("Enter");
    await review.getByRole("button", { name: "Dismiss" }).click();
    await says(review).toMatch(/dismissed[\s\S]+Ready[\s\S]+A new requirement/);

    await review.getByRole("link", { name: proposal }).click();
    await card(page, `${proposal} shop Ready`).waitFor();

    await page.goBack();
    await review.getByLabel("Reason").fill("Too quick");
    await review.getByRole("button", { name: "Undo the ruling" }).click();
    await says(review).toContain("Waits for a ruling");
    await review.getByLabel("Reason").fill("It was a defect");
    await review.getByRole("button", { name: "Confirm" }).click();
    await says(review).toMatch(/confirmed[\s\S]+Blocked/);
  });

  test("a browser that misses the icon's link between two pages still gets the icon", async () => {
    expect((await demo.fetch("/favicon.ico")).headers.get("content-type")).toBe("image/svg+xml");
  });

  test("an owner compares two efforts of one seat and reaches the items behind a dot", async () => {
    const page = await open(demo, "/");
    await page.getByRole("link", { name: "Compare" }).click();
    await page.getByRole("navigation", { name: "Project" }).getByRole("link", { name: "shop" }).click();
    await page.waitForURL(/project=/);
    await page.getByRole("navigation", { name: "Seat" }).getByRole("link", { name: "sentinel-security" }).click();
    await says(page.getByRole("heading", { level: 1 })).toContain("sentinel-security");
    await page.getByRole("navigation", { name: "Tier" }).getByRole("link", { name: "standard" }).click();
    await page.waitForURL(/tier=standard/);
    await page.getByLabel("First setting").selectOption({ label: "opus-5-5 high" });
    await says(page.locator("main")).toMatch(
      /between opus-5-5 high and opus-5-5 medium|Against those on opus-5-5 medium, the items on opus-5-5 high/,
    );

    const sides = await rowsOf(page.getByRole("table", { name: "Settings side by side" }));
    const { Items } = sides.find((side) => side.Model === "opus-5-5 medium");
    await page
      .getByRole("link", { name: /^opus-5-5 medium: .* Open its items/ })
      .locator("circle")
      .last()
      .click();
    await says(page.locator("main strong")).toContain(`${Items} items`);
    expect(await rowsOf(page.getByRole("table"))).toHaveLength(Number(Items));

    await page.goBack();
    const dot = card(page, "Each item as a dot").getByRole("link").last();
    const id = (await dot.getAttribute("aria-label")).split(":")[0];
    await dot.click();
    await says(page.getByRole("heading", { level: 1 })).toContain(id);
    await says(card(page, "Timeline")).toContain("sentinel-security");
  });

  test("someone selects two proposals and downloads a change that applies", async () => {
    const page = await open(demo, "/proposals?project=shop&pick=none");
    const change = card(page, "The change");
    await page.getByLabel("Export builder standard").check();
    await page.getByLabel("Export sentinel-security standard").check();
    await says(change).toContain("2 proposals picked");

    const patch = await download(page, change.getByRole("link", { name: "download" }));
    expect(patch.text).toBe(await change.locator("pre").textContent());
    const added = patch.text
      .split("\n")
      .filter((line) => line.startsWith("+"))
      .join("\n");
    expect(added).toContain('"builder standard" = "opus low"');
    expect(added).toContain('"sentinel-security standard" = "opus medium"');
    expect(added).not.toContain("builder light");

    const folder = /git apply, in (.+)\.$/m.exec(await change.innerText())[1];
    execFileSync("git", ["apply", patch.path], { cwd: folder });
    // The open page learns of the new table, which leaves nothing to propose for these two.
    await page.getByLabel("Export builder standard").waitFor({ state: "detached" });
    expect(await page.getByLabel(/^Export /).count()).toBe(1);
  });
});
