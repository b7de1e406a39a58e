import { statSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../db/package-root";
import { printoutOf } from "../db/queries/printout";
import { readStatus } from "../db/store";
import { savePrintout } from "../db/writes/save-printout";
import type { Session } from "../ingest/ingest";
import type { Filter, Team } from "../lib/model";
import { withoutAdapters } from "../lib/model";
import { shortHashOf } from "../lib/util";
import type { ReportingOptions } from "./options";
import { currentSession, teamOf } from "./session";
import { print } from "./terminal/text";

/** Loading the system's zone by name takes 20 ms. Its offsets through the year tell zones apart well enough. */
const systemOffsets = () => Array.from({ length: 52 }, (_, week) => new Date(2026, 0, 7 * week).getTimezoneOffset());

function keyOf(command: string, options: ReportingOptions, { scope, config }: Session): string {
  const build = statSync(join(PACKAGE_ROOT, "dist/cli.cjs")).ctimeMs;
  const surroundings = [build, process.env.TZ, systemOffsets(), process.stdout.isTTY];
  return shortHashOf(JSON.stringify([command, options, scope, withoutAdapters(config), surroundings]));
}

/**
 * Prints what `write` makes of the team, which must depend on nothing else. While the store stays as it is, the text
 * is printed again without deriving anything.
 */
export async function printFromTeam(
  command: string,
  options: ReportingOptions,
  write: (team: Team, filter: Filter) => string[],
): Promise<void> {
  const session = await currentSession(options);
  const [key, { revision }] = [keyOf(command, options, session), readStatus(session.store)];
  const known = printoutOf(session.store, key);
  if (known !== undefined) return print(known);
  const { team, filter } = teamOf(session, options);
  const text = write(team, filter).join("\n");
  savePrintout(session.store, { key, text }, revision);
  print(text);
}
