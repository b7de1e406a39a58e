import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/chromium";

const PATIENCE = 30_000;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** The server that `start` gives, for the tests of one block. */
export function serving(start) {
  const server = { address: "", stop: () => {} };
  beforeAll(async () => {
    Object.assign(server, await start());
  });
  afterAll(() => server.stop());
  return server;
}

/** The page's scripts are running once it listens for changes. */
export async function visit(page, path) {
  await Promise.all([page.waitForRequest("**/live"), page.goto(path)]);
}

/** A page whose test fails on any console error, script error, dialog or request to another host. */
export async function open({ address, cookie }, path, options = {}) {
  const context = await browser.newContext({ baseURL: address, viewport: { width: 1280, height: 900 }, ...options });
  const [name, value] = cookie.split("=");
  await context.addCookies([{ name, value, url: address }]);
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const faults = [];
  page.on(
    "console",
    (message) =>
      message.type() === "error" && faults.push(`${page.url()}: ${message.text()} (${message.location().url})`),
  );
  page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
  page.on("dialog", (dialog) => faults.push(`A dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(`${address}/`) || faults.push(`To ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await visit(page, path);
  return page;
}

/** What it says, once that has come to pass. */
export const says = (locator) => expect.poll(() => locator.innerText(), { timeout: PATIENCE });

export const card = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });

export const headline = (page, label) =>
  page.locator("dt", { has: page.getByText(label, { exact: true }) }).locator("+ dd");

/** Each row of a table, by its headers. */
export const rowsOf = (table) =>
  table.evaluate((element) => {
    const [headers, ...rows] = [...element.rows].map((row) => [...row.cells].map((cell) => cell.textContent.trim()));
    return rows.map((cells) => Object.fromEntries(headers.map((header, column) => [header, cells[column]])));
  });

export async function download(page, link) {
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  const path = await file.path();
  return { name: file.suggestedFilename(), path, text: readFileSync(path, "utf8") };
}

export const sidewaysScroll = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

export async function seriousFindings(page, only = undefined) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await (only ? axe.withRules(only) : axe).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

export const PHONE = { viewport: { width: 390, height: 844 } };

export const PAGES = [
  "/",
  "/compare",
  "/trials",
  "/proposals",
  "/escapes",
  "/items",
  "/launches",
  "/routing",
  "/routing?show=launches",
  "/sources",
];
