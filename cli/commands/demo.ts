import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { openShowcase } from "../../demo/open-showcase";
import { serve } from "../../server/server";
import { announce, type ServeOptions, withServeOptions } from "../dashboard";

export const demoCommand = withServeOptions(
  new Command("demo").description("Open the dashboard on an invented team, in a store of its own"),
).action(async (options: ServeOptions) => {
  const folder = mkdtempSync(join(tmpdir(), "seatwise-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
  const address = await serve(await openShowcase(folder, Date.now()), { port: options.port, isDemo: true });
  await announce("Seatwise's demo", address, options);
});
