import { retroJson } from "../../lib/retro/json";
import { retroMarkdown } from "../../lib/retro/markdown";
import { retroOf } from "../../lib/retro/retro";
import { type ReportingOptions, reportingCommand } from "../options";
import { openTeam } from "../session";
import { nothingFound } from "../terminal/notes";
import { print, printJson } from "../terminal/text";

export const retroCommand = reportingCommand("retro", "The latest day with activity, or any period, as Markdown")
  .option("--json", "print one JSON value")
  .action(async (options: ReportingOptions) => {
    const { team, filter } = await openTeam(options);
    const retro = retroOf(team, filter);
    if (options.json) return printJson(retroJson(retro));
    print(team.launches.length + team.items.length ? retroMarkdown(retro).trimEnd() : nothingFound("launches", team));
  });
