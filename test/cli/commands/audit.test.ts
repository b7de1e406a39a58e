import { join } from "node:path";
import { expect, test } from "vitest";
import { openShowcase } from "../../../demo/open-showcase";
import { writeTeam } from "../../../demo/write-team";
import { seatwise, sourceArgs, tempFolder } from "../../support/seatwise";
import { Shop } from "../../support/shop";

const ENDS_AT = Date.UTC(2026, 11, 1, 17);
const audit = (sources, ...args) =>
  seatwise(["audit", ...sourceArgs(sources), "--db", join(tempFolder(), "store.db"), ...args]);

test.each([1, 2])("a generated team has ten floor findings and no other fault (seed %i)", (seed) => {
  const { claude, workspace, repo } = writeTeam({ folder: tempFolder(), seed, textScale: 0, endsAt: ENDS_AT });
  const { findings, groups } = audit({ claude, workspace, repo }, "--json").json();
  const floors = findings.filter(({ kind }) => kind === "floor");
  expect(new Set(floors.map(({ agentId }) => agentId)).size).toBe(10);
  expect(groups.filter(({ level }) => level === "fault")).toMatchObject([{ kind: "floor", findings: 10 }]);
});

test("the demo shows all five parts, and only the first five findings", async () => {
  const folder = tempFolder();
  const { store, scope } = await openShowcase(folder, ENDS_AT);
  store.$client.close();
  const args = ["audit", ...scope.flatMap(({ kind, path }) => [`--${kind}`, path]), "--db", join(folder, "demo.db")];
  const { stdout } = seatwise(args);
  expect(stdout.match(/^[A-Z ]{8,}$/gm)).toEqual([
    "FINDINGS",
    "AFTER A CHANGE",
    "TRIALS WORTH RUNNING",
    "TOKEN BUDGET",
    "GATE YIELD",
  ]);
  expect(stdout.match(/Remedy:/g)).toHaveLength(5);
  expect(seatwise([...args, "--all"]).stdout.match(/Remedy:/g).length).toBeGreaterThan(5);
});

test("--json names each finding's launch and item, and what each launch was told", async () => {
  const shop = new Shop().launch("a1", "wuwei:builder", "sonnet low", { call: "opus medium", item: "cart" });
  await shop.team();
  expect(audit(shop.sources, "--json").json()).toMatchObject({
    findings: [{ kind: "asked-not-ran", agentId: "a1", item: "cart" }],
    launches: [
      { seat: "session", standing: "no-row" },
      {
        prescribed: { model: "opus", effort: "medium" },
        asked: { model: "opus", effort: "medium" },
        ran: { model: "claude-sonnet-5-5", effort: "low" },
      },
    ],
  });
});

test("with no records it says so in one line", () => {
  expect(audit({ claude: tempFolder() })).toMatchObject({
    status: 0,
    stdout: "There is no launch to judge. Nothing to mend.\n",
  });
});

test("a seat's name cannot steer the terminal or forge a line", async () => {
  const shop = new Shop().launch("a1", "x\u001b[2J\nFORGED", "sonnet high", { call: "opus high" });
  await shop.launch("a2", "x\u001b[2J\nFORGED", "sonnet high").team();
  const { stdout } = audit(shop.sources);
  expect(stdout).toContain("FORGED");
  expect(stdout).not.toContain("\u001b");
  expect(stdout).not.toMatch(/^\s*FORGED/m);
});
