// Tests of commands and pages run what is built, so it is built from today's sources first.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { TestProject } from "vitest/node";
import { PACKAGE_ROOT } from "../../db/package-root";

const run = (...script: string[]) =>
  execFileSync(process.execPath, ["--import", "tsx", ...script], { cwd: PACKAGE_ROOT, stdio: "inherit" });

const startsServer = (testFile: string) => readFileSync(testFile, "utf8").includes("support/server");

export function setup({ vitest }: TestProject) {
  run("scripts/build-cli.ts");
  // The dashboard is slow to build, so it waits for a run that needs it.
  if (vitest.state.getPaths().some(startsServer)) run("scripts/build-app.ts", "--if-stale");
}
