import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { openStore } from "../../db/store";
import { addDecisions } from "../../db/writes/add-decisions";
import { writeTeam } from "../../demo/write-team";
import { givenRoots } from "../../ingest/given-roots";
import { ingest } from "../../ingest/ingest";
import { DEFAULT_CONFIG } from "../../lib/config";
import { type ServeOptions, withServeOptions } from "../serve/options";
import { serve } from "../serve/server";

export const demoCommand = withServeOptions(
  new Command("demo").description("Open the dashboard on an invented team, in a store of its own"),
).action(async (options: ServeOptions) => {
  const folder = mkdtempSync(join(tmpdir(), "seatwise-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
  const team = writeTeam({ folder: join(folder, "team"), showcase: true, endsAt: Date.now() });
  const scope = givenRoots((["claude", "workspace", "repo"] as const).map((kind) => ({ kind, path: team[kind] })));
  const session = { store: openStore(join(folder, "demo.db")), scope, config: DEFAULT_CONFIG };
  await ingest(session);
  addDecisions(session.store, team.rulings);
  await serve(session, options, { isDemo: true });
});
