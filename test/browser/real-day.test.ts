import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/seatwise";
import { startServer } from "../support/server";
import { card, headline, open, rowsOf, says, serving, visit } from "./browser";

const cases = process.env.SEATWISE_TEST_CASES;

describe.runIf(cases)("a real team's day, from its ledger alone", () => {
  const server = serving(() =>
    startServer(["--workspace", resolve(cases, "wuwei/public-day/workspace"), "--db", join(tempFolder(), "store.db")]),
  );

  test("shows the figures that its steward counted, and nothing that was not measured", async () => {
    const page = await open(server, "/");
    await says(page.locator("main strong").first()).toBe("10 items merged after 5 fix rounds.");
    await says(headline(page, "Fix rounds per item")).toBe("0.50");
    await says(headline(page, "Escapes")).toBe("–");
    await says(card(page, "Needs you")).toContain("No lower setting was tried yet");
    const rows = await rowsOf(page.getByRole("table"));
    expect(rows.find((row) => row.Seat === "builder" && row.Model.startsWith("opus-5-5 medium"))).toEqual({
      Seat: "builder",
      Model: "opus-5-5 medium (requested)",
      Launches: "10",
      Items: "9",
      Merged: "8",
      "Fix rounds": "6",
      "Rounds per item": "0.50",
      "Blocking findings": "18",
      Escapes: "–",
      "Ledger tokens": "800K",
      "Ledger tokens per item": "67.7K",
    });
    await says(card(page, "Needs you").getByRole("button")).toContain("Start");

    await visit(page, "/routing");
    const [light] = await rowsOf(page.getByRole("table", { name: "The table in force" }));
    expect(light).toMatchObject({ Launches: "3", Followed: "3", "Not as asked": "–" });
  });
});
