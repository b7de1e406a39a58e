// A host and a framework are each one folder and one entry in the list. Nothing else here knows these two.
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { reportCommand } from "../../../cli/commands/report";
import { tempFolder, writeFiles } from "../../support/seatwise";

vi.mock("../../../adapters", async (original) => {
  const { hosts, frameworks } = (await original<typeof import("../../../adapters")>()).ADAPTERS;
  const [{ toyHost }, { toyFramework }] = [await import("./host"), await import("./framework")];
  return { ADAPTERS: { hosts: [...hosts, toyHost], frameworks: [...frameworks, toyFramework] } };
});

async function reportOn(workspaceFiles) {
  const folder = writeFiles(tempFolder(), workspaceFiles);
  const line = {
    when: "2026-11-30T10:00:00Z",
    job: "tinker",
    chore: "cart",
    folder,
    brain: "claude-opus-5-5",
    zeal: "medium",
    words: 70,
  };
  const logs = writeFiles(tempFolder(), { "a1.toy": `${JSON.stringify(line)}\n` });
  const args = ["--toy", logs, "--workspace", folder, "--db", join(tempFolder(), "store.db"), "--json"];
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  try {
    await reportCommand.parseAsync(args, { from: "user" });
    return JSON.parse(write.mock.calls.map(([text]) => text).join(""));
  } finally {
    write.mockRestore();
  }
}

test("a new host is read through its own option", async () => {
  expect(reportCommand.helpInformation()).toMatch(/--toy <dir> +a folder of toy logs/);
  expect(await reportOn({})).toMatchObject({
    totals: { launches: 1, merged: 0 },
    rows: [{ seat: "tinker", role: "other", model: "claude-opus-5-5", effort: "medium", tokens: { output: 70 } }],
    proposals: [],
  });
});

test("a new framework brings its records, its roles and its table", async () => {
  const report = await reportOn({ ".guild/merged.txt": "cart\n" });
  expect(report).toMatchObject({
    totals: { items: 1, merged: 1 },
    rows: [{ seat: "tinker", role: "builder", merged: 1 }],
    proposals: [{ host: "toy", table: { name: "guild" }, from: { effort: "high" }, to: { effort: "medium" } }],
  });
});
