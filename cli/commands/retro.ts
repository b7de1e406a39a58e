import { retroJson } from "../../lib/reports/retro/json";
import { retroMarkdown } from "../../lib/reports/retro/markdown";
import { buildRetro } from "../../lib/reports/retro/retro";
import { type ReportingOptions, reportingCommand } from "../options";
import { printFromTeam } from "../session";
import { nothingFound } from "../terminal/notes";
import { jsonText } from "../terminal/text";

export const retroCommand = reportingCommand("retro", "The latest day with activity, or any period, as Markdown")
  .option("--json", "print one JSON value")
  .action((options: ReportingOptions) =>
    printFromTeam("retro", options, (team, filter) => {
      const retro = buildRetro(team, filter);
      if (options.json) return [jsonText(retroJson(retro))];
      return [
        team.launches.length + team.items.length ? retroMarkdown(retro).trimEnd() : nothingFound("launches", team),
      ];
    }),
  );
