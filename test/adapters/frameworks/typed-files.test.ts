import { expect, test } from "vitest";
import { checkHealth } from "../../../lib/reports/health";
import { folderOf, ledgerFile } from "../../support/claude";
import { teamFrom } from "../../support/seatwise";

const teamWith = (files) => teamFrom({ workspace: folderOf(files) });

test("spaces, another spelling of an accent, an emoji or a further column change no item", async () => {
  const team = await teamWith({
    ...ledgerFile([[0, "item.added", { id: "cafe\u0301" }]]),
    ".wuwei/plan.json": JSON.stringify({ items: [{ id: " caf\u00e9 ", tier: "Light " }] }),
    ".anti-hall/ship-it/coupons/STATE.json": JSON.stringify({ phases: [{ label: "phase1", gate: " locked " }] }),
    "Plans.md": "| 1.1 | Cart | x | - | ✅ cc:done | Went well |\n| 1.2 | Tax | x | - | cc:wip | blocked by 1.1 |\n",
  });
  expect(team.items.map(({ id, status, tier }) => `${id} ${status} ${tier}`)).toEqual([
    "1.1 done null",
    "1.2 open null",
    "coupons/phase1 done null",
    "caf\u00e9 open light",
  ]);
});

test.each([
  [{ ".wuwei/plan.json": '[{"id":"cart"}]' }, null, 'no list named "items"'],
  [{ ".anti-hall/ship-it/coupons/STATE.json": "" }, null, 'no list named "phases"'],
  [{ ".claude/state/repair-loop/1.json": '{"task":"1","iterations":[{"verdict":"?"}]}' }, null, "no known verdict"],
  [{ "Plans.md": "# Plans\n- [ ] T1: Cart `cc:later`\n" }, 2, "marker is not known"],
  [ledgerFile([[0, "attest", { verdict: "FIX" }]]), 1, "no item"],
])("what cannot be used is named: %j", async (files, line, words) => {
  expect(checkHealth(await teamWith(files)).problems).toMatchObject([{ line, reason: expect.stringContaining(words) }]);
});
