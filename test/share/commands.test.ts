import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openShowcase } from "../../demo/open-showcase";
import { briefly, folderOf } from "../support/claude";
import { seatwise, sourceArgs, tempFolder } from "../support/seatwise";
import { fileWith, smallTeam } from "./support";

const newStore = () => ["--db", join(tempFolder(), "store.db")];
const newFile = () => join(tempFolder(), "team.jsonl");

test("share, import, and import again", () => {
  const [own, teammate, file] = [[...newStore(), ...sourceArgs(smallTeam({ items: 3 }))], newStore(), newFile()];
  expect(seatwise(["share", file, ...own]).stdout).toMatch(/^Wrote 3 items, \d+ launches and 0 decisions/);
  expect(seatwise(["import", file, ...teammate]).stdout).toMatch(/^Added records of \d+ sources/);
  expect(seatwise(["import", file, ...teammate]).stdout).toContain("holds nothing new");
  expect(seatwise(["items", "--json", ...teammate]).json()).toEqual(seatwise(["items", "--json", ...own]).json());
});

test("share --project leaves the other projects out", () => {
  const claude = folderOf(
    briefly("a1", "builder", 0, "Item: cart-1", "Done."),
    briefly("a2", "builder", 0, "Item: post-1", "Done.", { cwd: "/work/blog", session: "other" }),
  );
  const file = newFile();
  expect(seatwise(["share", file, "--project", "blog", "--claude", claude, ...newStore()]).status).toBe(0);
  expect(readFileSync(file, "utf8")).toContain("post-1");
  expect(readFileSync(file, "utf8")).not.toMatch(/cart-1|shop/);
});

test("with nothing to share, no file is written over a backup", () => {
  const file = fileWith('{"format":"seatwise-share"}');
  expect(seatwise(["share", file, ...newStore()])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no file was written"),
  });
  expect(readFileSync(file, "utf8")).toBe('{"format":"seatwise-share"}');
});

test("a bad file is named with its line, and makes no store", () => {
  const [store, file] = [newStore(), fileWith("hello")];
  expect(seatwise(["import", file, ...store])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${file}:1: `),
  });
  expect(seatwise(["import", `${file}.gone`, ...store]).status).toBe(2);
  expect(existsSync(store[1])).toBe(false);
});

test("forget says what would go, and needs --yes away from a terminal", async () => {
  const folder = tempFolder();
  await openShowcase(folder, Date.UTC(2026, 11, 15, 17));
  const store = ["--db", join(folder, "demo.db")];
  const items = () => seatwise(["items", "--json", ...store]).json();
  const before = items().length;
  expect(seatwise(["forget", "--yes", ...store]).status).toBe(2);
  expect(seatwise(["forget", "--seat", "builder", "--project", "shop", "--yes", ...store]).status).toBe(2);

  const period = ["--since", "2026-11-24", "--until", "2026-11-30"];
  const asked = seatwise(["forget", ...period, ...store]);
  expect(asked).toMatchObject({ status: 2, stderr: expect.stringContaining("add --yes") });
  expect(asked.stdout).toMatch(/SHOP-\d+ stays, and keeps the escape/);
  const announced = Number(/from 2026-11-24 up to 2026-11-30: (\d+) items/.exec(asked.stdout)[1]);
  expect(items().length).toBe(before);
  expect(announced).toBeGreaterThan(0);

  expect(seatwise(["forget", ...period, "--yes", ...store]).stdout).toContain("Forgotten.");
  expect(items().length).toBe(before - announced);
});

test("no printed text outlives an import, a ruling or a forget", () => {
  const [store, file] = [newStore(), newFile()];
  const printed = () => ["report", "retro", "audit"].map((command) => seatwise([command, ...store]).stdout).join();
  seatwise(["share", file, ...newStore(), ...sourceArgs(smallTeam({ items: 3 }))]);
  expect(printed()).toContain("No records were found");
  seatwise(["import", file, ...store]);
  expect(printed()).toContain("3 items, 3 merged");
  seatwise(["escape", "record", "SHOP-3", "--reason", "Totals were wrong", ...store]);
  expect(printed()).toContain("1 escaped");
  expect(readFileSync(store[1], "utf8")).toContain("# Retro");

  seatwise(["forget", "--project", "shop", "--yes", ...store]);
  expect(readFileSync(store[1], "utf8")).not.toMatch(/# Retro|SHOP-3|sentinel/);
  expect(printed()).not.toMatch(/SHOP-3|sentinel/);
});
