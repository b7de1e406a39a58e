import { type Command, Option } from "commander";
import { readTableFiles } from "../../ingest/read/tables/current-files";
import { EXPORT_FORMATS, type ExportFormat, exportProposals } from "../../lib/export/export";
import { makeProposals } from "../../lib/reports/rule/proposals";
import { type ReportingOptions, reportingCommand } from "../options";
import { openTeam } from "../session";
import { plain, printable } from "../terminal/text";

export const exportCommand: Command = reportingCommand("export", "Print the routing changes that are ready")
  .addOption(new Option("--format <format>", "what to print").choices(Object.keys(EXPORT_FORMATS)).default("markdown"))
  .action(async (options: ReportingOptions & { format: ExportFormat }) => {
    const { team, filter } = await openTeam(options);
    const proposals = makeProposals(team, filter);
    const { text, notes } = exportProposals(options.format, proposals, readTableFiles(proposals));
    // A patch applies only with its file's exact bytes, carriage returns included.
    process.stdout.write(process.stdout.isTTY ? printable(text) : text);
    for (const note of notes) process.stderr.write(`${plain(note)}\n`);
  });
