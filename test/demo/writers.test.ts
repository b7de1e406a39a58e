import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ledgerText } from "../../demo/workspace";
import { writeHistory } from "../../demo/writers/history";
import { tempFolder } from "../support/seatwise";

const ORIGIN = "https://example.test/acme/shop.git";

test("a history is in order of time, and a commit can quote an earlier one's hash", () => {
  const folder = tempFolder();
  const first = { at: 1e12, message: "feat: one", files: { "a.ts": "déjà\n", "b.ts": "b\n" } };
  const second = { at: 2e12, message: (shaOf) => `undo ${shaOf(first)}`, files: { "b.ts": null } };
  const shas = writeHistory(folder, ORIGIN, [second, first]);
  expect(execFileSync("git", ["log", "--format=%H %ct %s"], { cwd: folder, encoding: "utf8" })).toBe(
    `${shas.get(second)} 2000000000 undo ${shas.get(first)}\n${shas.get(first)} 1000000000 feat: one\n`,
  );
  expect([readFileSync(join(folder, "a.ts"), "utf8"), existsSync(join(folder, "b.ts"))]).toEqual(["déjà\n", false]);
});

test("a history is never written to the repository that GIT_DIR names", () => {
  const [folder, other] = [tempFolder(), join(tempFolder(), "other.git")];
  vi.stubEnv("GIT_DIR", other);
  writeHistory(folder, ORIGIN, [{ at: 1e12, message: "one", files: { a: "" } }]);
  vi.unstubAllEnvs();
  expect([existsSync(join(folder, ".git")), existsSync(other)]).toEqual([true, false]);
});

test("a ledger row has the hash that Python gives it", () => {
  const row = JSON.parse(ledgerText([{ at: 1e12, kind: "item.added", data: { tier: null, id: "déjà", prs: [1, 2] } }]));
  expect(row.hash).toBe("76f8ac9dce676745394b4e17b81a9ee555ff4c10a220ece426466c8f140407dd");
});
