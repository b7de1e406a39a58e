import { Command } from "commander";
import { trialFilePath } from "../../ingest/config/folders";
import { placesOf } from "../../ingest/trials/coin";
import { readTrialFile } from "../../ingest/trials/file";
import { stepToAssign } from "../../ingest/trials/installing";
import { startTrial, stopTrial } from "../../ingest/trials/trials";
import { deadlineOf, longestDays, type Team, type Trial } from "../../lib/model";
import { classNameOf } from "../../lib/reports/rule/wording";
import type { TrialRequest } from "../../lib/reports/trials/plan";
import { formatSetting, plural } from "../../lib/text/format";
import { dayOf, findFirst, UserError } from "../../lib/util";
import { type ReportingOptions, reportingCommand, type SourceOptions, sourceCommand } from "../options";
import { currentSession, openTeam, teamOf } from "../session";
import { plain, print } from "../terminal/text";
import { trialList } from "../terminal/trials";

function projectHere({ projects }: Team): string {
  const places = placesOf(process.cwd());
  const here = findFirst(places, (place) => projects.find(({ aliases }) => aliases.includes(place)));
  if (here) return here.id;
  const known = projects.map(({ id }) => id).join(", ") || "none yet";
  throw new UserError(`This folder is in no project that Seatwise knows. Name one with --project (known: ${known}).`);
}

function whatChanges(team: Team, trial: Trial): string[] {
  const { id, project, from, to, reach, untilClear } = trial;
  const goal = untilClear
    ? "the cost is decided"
    : `each arm has ${plural(team.config.rule.mergedItems, "merged item")}`;
  const leftAlone = reach.type
    ? "A launch with a `Model reason:`, or that asks for another setting, is left alone."
    : "A resumed session, or one with its own model or effort, is left alone.";
  return [
    `Started trial ${id} on ${classNameOf(trial)}, in ${project}.`,
    `A coin gives each ${reach.type ? "item" : "session"} either ${formatSetting(from)} or ${formatSetting(to)}. ${leftAlone}`,
    `It stops once ${goal}, when Seatwise sees a confirmed escape on ${formatSetting(to)}, or on ${dayOf(deadlineOf(trial), team.config.zone)} at the latest. To stop it sooner: seatwise trial stop ${id}`,
  ];
}

type StartOptions = SourceOptions & Partial<Omit<TrialRequest, "seat">>;

const startCommand = sourceCommand("start", "Let a coin choose between a seat's setting and a lower one")
  .argument("<seat>", "such as builder, or session")
  .option("--to <setting>", 'the lower setting, as "sonnet low" (default: the next that the audit suggests)')
  .option("--tier <name>", "in a table with tiers (default: standard)")
  .option("--project <name>", "(default: this folder's)")
  .option("--host <name>", "where several run the seat")
  .option("--until-clear", `go on until the cost is decided, for at most ${longestDays({ untilClear: true })} days`)
  .action(async (seat: string, options: StartOptions) => {
    const { team } = teamOf(await currentSession(options), {});
    const request = { ...options, seat, project: options.project ?? projectHere(team) };
    const { trial, notes } = startTrial(trialFilePath(), team, request, Date.now());
    const step = stepToAssign(team, trial);
    const toDo = step ? [step.sentence, ...step.commands.map((command) => `  ${command}`)] : ["The hook is installed."];
    print([...whatChanges(team, trial), ...notes, "", ...toDo].map(plain));
  });

const listCommand = reportingCommand("list", "Each trial, with its progress and its result")
  .option("--json", "print one JSON value")
  .action(async (options: ReportingOptions) => {
    const { team, filter } = await openTeam(options);
    const { fault } = readTrialFile(trialFilePath());
    if (fault) throw new UserError(fault, 1);
    print(trialList(team, filter, options.json));
  });

// It opens no store, so that nothing can stand in its way. It takes the usual options all the same.
const stopCommand = sourceCommand("stop", "Assign no more launches")
  .argument("[id]", "which, where several are running")
  .action((id: string | undefined) => {
    const trial = stopTrial(trialFilePath(), id, Date.now());
    print(plain(`Stopped trial ${trial.id} on ${classNameOf(trial)}. \`seatwise trial list\` keeps its result.`));
  });

export const trialCommand = new Command("trial")
  .description("Start, list and stop trials of a lower setting")
  .addCommand(startCommand)
  .addCommand(listCommand)
  .addCommand(stopCommand);
