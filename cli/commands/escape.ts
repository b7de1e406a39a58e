import { Command } from "commander";
import { withNewDecisions } from "../../db/queries/team";
import { addDecisions } from "../../db/writes/add-decisions";
import { withTrials } from "../../ingest/trials/trials";
import type { Escape, Item, Ruling } from "../../lib/model";
import { makeRuling, type RulingRequest } from "../../lib/reports/decisions";
import { itemsIn } from "../../lib/reports/outcomes/rows";
import { type ReportingOptions, reportingCommand, type SourceOptions, sourceCommand } from "../options";
import { openTeam } from "../session";
import { plain, print } from "../terminal/text";

function escapeLines(item: Item, { id, kind, status, summary, sharedLines, ruling }: Escape): string[] {
  const details = [summary, sharedLines?.places.join(", "), ruling && `Reason: ${ruling.reason}`];
  const lines = [`${item.id}: ${status} ${kind} (${id})`, ...details.flatMap((line) => (line ? `  ${line}` : []))];
  return lines.map(plain);
}

const escapesOn = (item: Item) => item.escapes.flatMap((one) => escapeLines(item, one));

function rulingCommand(action: Ruling["action"], description: string): Command {
  const command = sourceCommand(action, description)
    .argument("<item>", "the merged item's id")
    .requiredOption("--reason <text>", "why, in your own words")
    .option("--project <name>", "its project, where several have such an item");
  if (action === "record") command.option("--caused-fix <item>", "the later item that had to repair it");
  else command.option("--escape <id>", "which escape, where it has several");
  return command.action(async (id: string, options: SourceOptions & Omit<RulingRequest, "action" | "item">) => {
    const { team, store, trialFile } = await openTeam(options);
    const ruling = makeRuling(team, { ...options, action, item: id }, Date.now());
    addDecisions(store, [ruling]);
    const lines = withTrials(withNewDecisions(store, team), trialFile)
      .items.filter((item) => item.id === ruling.item && item.project.id === ruling.project)
      .flatMap(escapesOn);
    print(lines.length ? lines : plain(`${ruling.item}: no escape found`));
  });
}

const listCommand = reportingCommand("list", "Each escape, with its evidence and its id").action(
  async (options: ReportingOptions) => {
    const { team, filter } = await openTeam(options);
    const merged = itemsIn(team, filter).filter(({ status }) => status === "merged");
    const lines = merged.flatMap(escapesOn);
    const checked = merged.filter(({ unchecked }) => unchecked === null).length;
    print(
      lines.length ? lines : "No escape found.",
      `Merged items checked against git: ${checked} of ${merged.length}.`,
    );
  },
);

export const escapeCommand = new Command("escape")
  .description("List escapes, and rule on them")
  .addCommand(listCommand)
  .addCommand(rulingCommand("confirm", "It was a defect of this item"))
  .addCommand(rulingCommand("dismiss", "It was no defect of this item"))
  .addCommand(rulingCommand("record", "Enter an escape that Seatwise did not find"))
  .addCommand(rulingCommand("undo", "Take back a ruling"));
