import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { briefly, folderOf, ledgerFile } from "../support/claude";
import { tempFolder, writeFiles } from "../support/seatwise";
import { startServer } from "../support/server";
import { card, download, headline, open, PAGES, PHONE, says, serving, sidewaysScroll, visit } from "./browser";

const serve = (folder) =>
  startServer(["--claude", folder, "--workspace", folder, "--db", join(tempFolder(), "store.db")]);

describe("an open page", () => {
  const folder = folderOf(
    briefly("a1", "wuwei:builder", 1, "Item: cart", "Built."),
    briefly("a2", "wuwei:builder", 5, "Item: tax", "Built."),
    briefly("a3", "Explore", 7, "Look around.", "Found it.", { description: "A stray search" }),
    ledgerFile([
      [0, "item.added", { id: "cart", tier: "light" }],
      [4, "item.added", { id: "tax", tier: "light" }],
    ]),
  );
  const server = serving(() => serve(folder));

  test("shows a new launch with no reload", async () => {
    const page = await open(server, "/");
    await says(headline(page, "Launches")).toBe("3");
    await page.evaluate(() => Object.assign(window, { isSameDocument: true }));
    writeFiles(folder, briefly("a4", "Plan", 9, "Plan it.", "Planned."));
    await says(headline(page, "Launches")).toBe("4");
    await says(page.getByRole("table")).toContain("Plan");
    expect(await page.evaluate(() => window.isSameDocument)).toBe(true);
  });

  test("takes corrections of a link, a tier and a status, and an escape recorded from a later item", async () => {
    const page = await open(server, "/launches?show=unlinked");
    const submit = async (button, reason) => {
      const form = page.locator("form", { has: page.getByRole("button", { name: button }) });
      await form.getByLabel("Reason").fill(reason);
      await form.getByRole("button").click();
    };
    await page.getByRole("link", { name: "A stray search" }).click();
    await page.getByRole("combobox", { name: "Item" }).fill("CART");
    await submit("Save the link", "It searched for the cart");
    await says(page.locator("main")).toContain("linked to cart by the steward's correction");

    await page.getByRole("link", { name: "cart", exact: true }).first().click();
    await says(headline(page, "Tokens")).toBe("220");
    await page.getByText("Change the tier").click();
    await page.getByLabel("Tier").fill("Full");
    await submit("Save the tier", "It grew");
    await says(page.locator("main")).toContain("full tier");
    await page.getByText("Change the status").click();
    await page.getByLabel("Status").selectOption("merged");
    await submit("Save the status", "Merged by hand");
    await says(page.getByRole("heading", { level: 1 })).toContain("merged");

    await visit(page, page.url().replace("id=cart", "id=tax"));
    await page.getByText("caused by…").click();
    await page.getByLabel("The earlier item").fill("cat");
    await submit("Record the escape", "Totals were wrong");
    await says(card(page, "Correct the record")).toContain('No item is named "cat"');
    expect(await page.getByLabel("The earlier item").inputValue()).toBe("cat");
    await page.getByLabel("The earlier item").fill("cart");
    await submit("Record the escape", "Totals were wrong");
    await says(card(page, "Correct the record")).toContain("Saved.");
    await visit(page, "/escapes");
    await says(page.locator("main strong")).toBe("1 confirmed escape. No proposal waits for a ruling.");
    await says(card(page, "cart Recorded by the steward confirmed")).toMatch(/tax[\s\S]+Totals were wrong/);
  });
});

describe("text from records", () => {
  const hostile = (name) => `=${name}</script><img/src=x/onerror=alert(1)>"'&x=../#${"w".repeat(60)}`;
  const [id, seat, branch, description] = ["id", "seat", "branch", "description"].map(hostile);
  const started = (agent, role, model) => ({
    agent,
    role,
    model,
    effort: "high",
    item: id,
    session: "11111111-1111-4111-8111-111111111111",
  });
  const server = serving(() =>
    serve(
      folderOf(
        briefly("a1", seat, 1, "Build it.", "Built.", { branch, description }),
        ledgerFile([
          [0, "item.added", { id, tier: hostile("tier") }],
          [1, "seat.started", started("a1", seat, "claude-opus-5-5")],
          [2, "seat.started", started("a2", "wuwei:builder", hostile("model"))],
          [3, "attest", { item: id, gate: hostile("gate"), verdict: "FIX", head: "abcdef1", blocking: 1 }],
          [4, "item.done", { id, reason: "merged as acme/shop#1" }],
        ]),
      ),
    ),
  );

  test("stays text on every page, in links and in downloads", async () => {
    const page = await open(server, "/items", PHONE);
    const expectInert = async () => {
      expect(await page.locator("main img, main script").count(), page.url()).toBe(0);
      expect(await sidewaysScroll(page), page.url()).toBe(0);
    };
    expect((await download(page, page.getByRole("link", { name: "CSV" }))).text).toContain(`\n"'=id</script>`);
    await page.getByRole("link", { name: id }).click({ position: { x: 5, y: 5 } });
    await says(page.getByRole("heading", { level: 1 })).toContain(id);
    await expectInert();
    await card(page, "Timeline").getByRole("link", { name: seat }).click();
    await says(page.getByRole("heading", { level: 1 })).toBe(description);
    await says(page.locator("main")).toContain(branch);
    await expectInert();
    for (const path of PAGES) await visit(page, path).then(expectInert);
    await visit(page, "/");
    await says(page.getByRole("table")).toContain(seat);
    expect((await download(page, page.getByRole("link", { name: "Markdown" }))).text).not.toMatch(/(?<!\\)</);
  });
});
