import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { briefly, folderOf } from "../support/claude";
import { tempFolder } from "../support/seatwise";
import { startServer } from "../support/server";
import {
  card,
  download,
  headline,
  open,
  PAGES,
  PHONE,
  rowsOf,
  says,
  seriousFindings,
  serving,
  sidewaysScroll,
  visit,
} from "./browser";

const BROKEN_FIGURE = /\bNaN\b|\bundefined\b|\bnull\b|Infinity|\[object/;

async function expectSound(page) {
  expect(await page.getByRole("heading", { level: 1 }).innerText()).not.toMatch(/cannot be shown|could not be shown/);
  expect(await page.locator("main").innerText()).not.toMatch(BROKEN_FIGURE);
  expect(await sidewaysScroll(page)).toBe(0);
}

async function expectAccessible(page) {
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
  await expectSound(page);
  expect(await seriousFindings(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(14, 15, 19)");
  expect(await seriousFindings(page, ["color-contrast", "link-in-text-block"])).toEqual([]);
  await expectSound(page);
}

describe("the demo", () => {
  const demo = serving(() => startServer([], { command: "demo" }));

  test.each(PAGES)("%s is sound at 390 px, in light and dark, and marked as a demo", async (path) => {
    const page = await open(demo, path, PHONE);
    if (path === "/" || path === "/compare") await page.locator(".recharts-surface").first().waitFor();
    await says(page.locator("main")).toContain("An invented team");
    await expectAccessible(page);
  });

  test("so are the pages of an item and of its launch", async () => {
    const page = await open(demo, "/escapes", PHONE);
    await page.getByRole("heading", { level: 2 }).first().getByRole("link").click();
    await card(page, "Timeline").waitFor();
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "light" });
    await card(page, "Timeline").getByRole("link", { name: "builder" }).first().click();
    await says(card(page, "Records")).toContain(".jsonl");
    await expectAccessible(page);
  });

  test("filters live in the address and follow the reader", async () => {
    const page = await open(demo, "/items");
    await page.getByLabel("Filter by tier").selectOption("light");
    await page.waitForURL(/tier=light/);
    await page.getByLabel("Period").selectOption("Latest 30 days");
    await page.waitForURL(/since=/);
    const rows = await rowsOf(page.getByRole("table"));
    expect(new Set(rows.map((row) => row.Tier))).toEqual(new Set(["light"]));
    const { search } = new URL(page.url());
    await page.getByRole("link", { name: "Retro" }).click();
    await page.waitForURL((url) => url.pathname === "/");
    expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual(
      Object.fromEntries(new URLSearchParams(search)),
    );
    await says(headline(page, "Merged items")).toBe(String(rows.filter((row) => row.Status === "merged").length));
  });

  test("a count leads to as many items, which download as they are sorted", async () => {
    const page = await open(demo, "/?since=2000-01-01&seat=sentinel-quality");
    const table = page.getByRole("table");
    const rows = await rowsOf(table);
    const place = rows.findIndex((row) => Number(row.Merged) > 40);
    await table
      .getByRole("row")
      .nth(place + 1)
      .locator('a[href*="show=merged"]')
      .click();
    await says(page.locator("main strong")).toContain(`${rows[place].Merged} items, ${rows[place].Merged} merged`);
    await page.getByRole("link", { name: "Cost", exact: true }).click();
    await page.waitForURL(/sort=Cost/);
    const lines = (await download(page, page.getByRole("link", { name: "CSV" }))).text.trimEnd().split("\n").slice(1);
    const costs = lines.map((line) => Number(line.split(",").at(-1)));
    expect(costs).toHaveLength(Number(rows[place].Merged));
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  });

  test("the retro steps back a day, and downloads that day", async () => {
    const page = await open(demo, "/");
    await page.getByRole("link", { name: "Previous day" }).click();
    await page.waitForURL(/until=/);
    const day = new URL(page.url()).searchParams.get("until");
    const markdown = await download(page, page.getByRole("link", { name: "Markdown" }));
    expect(markdown.name).toBe(`retro-${day}.md`);
    expect(markdown.text).toContain(await page.locator("main strong").first().innerText());
    const csv = await download(page, card(page, "Seat × model × effort").getByRole("link", { name: "CSV" }));
    expect(csv.text.trimEnd().split("\n")).toHaveLength(await page.getByRole("row").count());
  });

  test("a definition opens by keyboard and closes with Escape", async () => {
    const page = await open(demo, "/?since=2000-01-01");
    await page.getByRole("link", { name: "Markdown" }).focus();
    await page.keyboard.press("Tab");
    await says(page.getByRole("tooltip")).toContain("on the default branch");
    await page.keyboard.press("Escape");
    await page.getByRole("tooltip").waitFor({ state: "detached" });
  });

  test.each([
    ["/?since=yesterday", "is no date"],
    ["/compare?since=2026-02-30", "is no date"],
    ["/items?since=2026-03-02&until=2026-03-01", "before it starts"],
    ["/proposals?project=nowhere", "No project is named"],
    ["/proposals?format=constructor", "is no format"],
    ["/routing?tz=Mars/Olympus", "is no time zone"],
    ["/escapes?host=other", "is no host"],
    ["/item?of=shop&id=nothing", "has no item named"],
    ["/launch", "no such launch"],
  ])("%s gets a message", async (path, message) => {
    const response = await demo.fetch(path);
    expect(response.status).toBe(200);
    expect(await response.text()).toContain(message);
  });

  test("odd parameters break no page and no download", async () => {
    const queries = [
      "seat=nobody",
      "tier=__proto__",
      "since=9998-12-31",
      "until=1971-01-01",
      "since=1971-01-01&until=9998-12-31",
      "page=-1e9&sort=x&order=x&show=x&status=constructor&first=x&pick=x&setting=x&proposal=x",
    ];
    const downloads = ["retro", "items", "launches", "escapes", "skipped", "proposals"].map(
      (name) => `/download/${name}`,
    );
    for (const path of [...PAGES.filter((one) => !one.includes("?")), ...downloads]) {
      for (const query of queries) {
        const response = await demo.fetch(`${path}?${query}`);
        expect(response.status, `${path}?${query}`).toBe(200);
        expect(await response.text(), `${path}?${query}`).not.toMatch(/\bNaN\b|data-dgst/);
      }
    }
    expect((await demo.fetch(`/download/items?since=x`)).status).toBe(400);
  });
});

describe("with no records", () => {
  const server = serving(() => startServer(["--db", join(tempFolder(), "store.db")]));

  test("the first page says where it looked and offers the demo, and the others hold", async () => {
    const page = await open(server, "/", PHONE);
    await says(card(page, "Where Seatwise looked")).toContain(join(process.env.HOME, ".claude"));
    await says(page.locator("main")).toContain("seatwise demo");
    await expectAccessible(page);
    for (const path of PAGES) await visit(page, path).then(() => expectSound(page));
  });
});

describe("with launches and no items", () => {
  const server = serving(() => {
    const claude = folderOf(briefly("a1", "Explore", 0, "Look around.", "Found it."));
    return startServer(["--claude", claude, "--db", join(tempFolder(), "store.db")]);
  });

  test("the first page leads with tokens and cost, hides the empty columns, and says how to get the rest", async () => {
    const page = await open(server, "/", PHONE);
    await says(headline(page, "Tokens")).toBe("110");
    expect(await rowsOf(page.getByRole("table"))).toEqual([
      { Seat: "Explore", Model: "opus-5-5 high", Launches: "1", Tokens: "110", Cost: "<$0.01" },
    ]);
    await says(page.locator("main")).toContain("--repo");
    for (const path of PAGES) await visit(page, path).then(() => expectSound(page));
  });
});
