import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, vi } from "vitest";

// No test may see the records, settings or store of the machine it runs on.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "seatwise-test-")));
for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE_|CODEX_|GROK_|XDG_|GIT_|SEATWISE_(?!TEST_))/.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME: scratch, USERPROFILE: scratch, TMPDIR: scratch, TZ: "UTC" });
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

fc.configureGlobal({ seed: Number(process.env.SEATWISE_TEST_SEED ?? 1) });

// Tests' files are all small. In this process they are resumed as large ones are, and in the built command read anew.
vi.mock("../../ingest/read/limits", async (original) => ({ ...(await original<object>()), SMALL_FILE: 0 }));
