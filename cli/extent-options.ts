import type { Command } from "commander";
import { sourceCommand } from "./options";

/** A command on whole items. It has no --seat, --tier or --host, which would cut through them. */
export const extentCommand = (name: string, description: string): Command =>
  sourceCommand(name, description)
    .option("--project <name>", "only this project")
    .option("--since <date>", "only work with activity on or after this day, as 2026-11-30")
    .option("--until <date>", "only work with activity on or before this day")
    .option("--tz <zone>", "the time zone that days are cut in (default: the system's)");
