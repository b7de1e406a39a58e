import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sourceArgs } from "../support/seatwise";
import { startServer } from "../support/server";
import { Shop } from "../support/shop";
import { card, open, says, serving, visit } from "./browser";

describe("ten clean merges, and a later one that was reverted", () => {
  const server = serving(async () => {
    const shop = new Shop().merged(10, "builder", "standard", "sonnet medium");
    await shop.day(5).merged(1, "builder", "standard", "sonnet medium", { escapes: 1 }).team();
    return startServer([...sourceArgs(shop.sources), "--db", join(shop.folder, "store.db")]);
  });
  const download = async (path) => (await server.fetch(`/download/${path}`)).text();

  test("a day before the escape shows today's status, and exports nothing", async () => {
    const page = await open(server, "/proposals?until=2026-11-03");
    await says(page.locator("main")).toMatch(/exports nothing[\s\S]+Today: Blocked/);
    expect(await page.getByRole("checkbox").count()).toBe(0);
    const id = await card(page, "Today: Blocked").getAttribute("id");
    expect(JSON.parse(await download(`proposals?until=2026-11-03&format=json&pick=${id}`))).toEqual([]);
  });

  test("a dismissal is refused without the secret, and the printed address gives it", async () => {
    const page = await open(server, "/escapes");
    const stranger = {};
    await page.route(
      "**/escapes",
      async (route) => {
        const request = route.request();
        const { cookie, ...headers } = await request.allHeaders();
        const { status } = await fetch(request.url(), { method: "POST", headers, body: request.postDataBuffer() });
        Object.assign(stranger, { status, escapes: await download("escapes") });
        await route.continue();
      },
      { times: 1 },
    );
    await page.getByLabel("Reason").first().fill("It was planned");
    await page.getByRole("button", { name: "Dismiss" }).click();
    await says(page.locator("main")).toContain("It was planned");
    expect(stranger).toEqual({ status: 403, escapes: expect.not.stringContaining("dismissed") });
    await expect.poll(() => download("escapes")).toContain("dismissed");

    await page.context().clearCookies();
    await visit(page, server.printed);
    expect(page.url()).toBe(`${server.address}/`);
  });
});
