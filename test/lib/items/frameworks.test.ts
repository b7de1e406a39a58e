import { join } from "node:path";
import { expect, test } from "vitest";
import { briefly, edit, folderOf, itemNamed, prompt, sessionFile } from "../../support/claude";
import { teamFrom, tempFolder, writeFiles } from "../../support/seatwise";

const task = (marker) => `- [ ] 12.1: Cart \`${marker}\`\n`;

test("Harness: a task that was finished and archived between two reads is done", async () => {
  const [workspace, db] = [folderOf({ "Plans.md": task("cc:wip") }), join(tempFolder(), "store.db")];
  await teamFrom({ workspace }, { db });
  writeFiles(workspace, { "Plans.md": "# Plans\n", ".claude/memory/archive/Plans-2026-12.md": task("cc:done") });
  expect((await teamFrom({ workspace }, { db })).items).toMatchObject([{ status: "done" }]);
});

test("Harness: a worker links by a task id in any markup, or by the task's branch", async () => {
  const claude = folderOf(
    briefly("w1", "claude-code-harness:worker", 0, "- **task_id**: `12.1`", "Done"),
    briefly("w2", "claude-code-harness:worker", 2, "Go on.", "Done", { branch: "harness-work/12.1" }),
  );
  const team = await teamFrom({ claude, workspace: folderOf({ "Plans.md": task("cc:wip") }) });
  expect(team.items).toMatchObject([{ id: "12.1", parts: { length: 2 } }]);
});

test("anti-hall: gates that are run by hand judge the branch in their brief", async () => {
  const brief = "Review branch `tax` at abcdef12";
  const claude = folderOf(
    briefly("g1", "reviewer", 0, brief, "GO"),
    briefly("g2", "codex:codex-rescue", 2, brief, "HOLD"),
    briefly("g3", "auditor", 4, brief, "BLOCKED: the tests do not run"),
  );
  const workspace = folderOf({ ".anti-hall/ship-it/coupons/STATE.json": '{"phases":[{"label":"phase1"}]}' });
  const verdicts = itemNamed(await teamFrom({ claude, workspace }), "tax")?.verdicts;
  expect(verdicts?.map(({ seat, verdict }) => `${seat} ${verdict}`)).toEqual([
    "reviewer PASS",
    "codex-rescue FIX",
    "auditor ESCALATE",
  ]);
});

test.each([
  [[edit(3)], 2],
  [[], 1],
])("anti-hall: a HOLD with no head starts a round only once the session has edited", async (edits, rounds) => {
  const claude = folderOf(
    sessionFile([prompt(0, "Go."), ...edits]),
    briefly("g1", "reviewer", 1, "Review branch `tax`", "HOLD"),
    briefly("g2", "reviewer", 5, "Review branch `tax`", "HOLD"),
  );
  const workspace = folderOf({ ".anti-hall/ship-it/coupons/STATE.json": '{"phases":[{"label":"phase1"}]}' });
  expect(itemNamed(await teamFrom({ claude, workspace }), "tax")?.fixRounds).toBe(rounds);
});
