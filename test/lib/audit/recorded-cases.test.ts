// Runs only where SEATWISE_TEST_CASES names a folder of recorded cases.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NO_FILTER } from "../../../lib/model";
import { runAudit } from "../../../lib/reports/audit/audit";
import { measureBudget } from "../../../lib/reports/budget/budget";
import { teamFrom } from "../../support/seatwise";

const CASES = process.env.SEATWISE_TEST_CASES;

test.runIf(CASES)("only an override and a fallback ran on another setting than asked", async () => {
  const found = [];
  for (const name of readdirSync(join(CASES, "claude"))) {
    const folder = join(CASES, "claude", name);
    const team = await teamFrom({ claude: join(folder, "claude"), hooks: join(folder, "hooks.jsonl") });
    if (runAudit(team, NO_FILTER).groups.some(({ kind }) => kind === "asked-not-ran")) found.push(name);
  }
  expect(found).toEqual(["asked-vs-ran", "fallback"]);
});

test.runIf(CASES)("the token budget of a team with agent files", async () => {
  const folder = join(CASES, "teams/agent-files");
  const { tokenBudget } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
  const team = await teamFrom({ claude: join(folder, "claude"), workspace: join(folder, "project") });
  const seats = measureBudget(team, NO_FILTER).seats.map((seat) => ({
    ...seat,
    maxTurns: seat.mostTurns,
    share: Number(seat.share.toFixed(4)),
    overWindow: seat.overWindow.length,
    overCap: seat.overCap?.length ?? 0,
  }));
  expect(seats).toMatchObject(tokenBudget.toSorted((a, b) => b.processed - a.processed));
});
