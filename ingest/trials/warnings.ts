// What `doctor` says of trials: each way in which launches go unassigned, or run on something else than their arm.

import { isRunning, longestDays, type Team, type Trial } from "../../lib/model";
import { findMismatch } from "../../lib/reports/audit/route";
import { ownAssigned } from "../../lib/reports/trials/plan";
import { formatSetting, plural } from "../../lib/text/format";
import { DAY, dayOf, unique } from "../../lib/util";
import { latestMiss } from "./coin";
import { readTrialFile } from "./file";
import { stepToAssign } from "./installing";

/** After this long, a trial whose file was lost would have ended anyway. */
const RECENT = longestDays({ untilClear: true }) * DAY;

function lostTrials(team: Team, path: string, now: number): string[] {
  const recent = ownAssigned(team).filter(({ at }) => (at ?? 0) > now - RECENT);
  const lost = unique(recent.map(({ trial }) => trial?.id)).filter((id) => !team.trials.some((one) => one.id === id));
  return lost.map(
    (id) => `Trial ${id} is missing from ${path}, so it assigns nothing more. Restore the file, or start a new trial.`,
  );
}

function notTaken(team: Team, { id }: Trial): string[] {
  const assigned = team.launches.filter(({ trial }) => trial?.id === id);
  const missed = assigned.filter((launch) => findMismatch(launch, launch.asked));
  const last = missed.at(-1);
  if (!last) return [];
  const count = `${missed.length} of ${plural(assigned.length, "assigned launch", "assigned launches")}`;
  const where = last.host.overrides?.whereToLook[findMismatch(last, last.asked) ?? "model"] ?? "";
  const latest = `The latest was given ${formatSetting(last.asked)} and ran ${formatSetting(last)}.`;
  return [`In trial ${id}, ${count} did not run on their arm's setting. ${latest} ${where}`.trim()];
}

function notInstalled(team: Team, trial: Trial): string[] {
  const step = trial.reach.type ? stepToAssign(team, trial) : undefined;
  const commands = step?.commands.map((command) => `\`${command}\``).join(", then ");
  return step ? [`Trial ${trial.id} is running. ${step.sentence} ${commands}.`] : [];
}

/** Whole sentences. `team` has the trials of the file at `path`. */
export function trialWarnings(team: Team, path: string, now: number): string[] {
  const { fault } = readTrialFile(path);
  if (fault) return [fault];
  const running = team.trials.filter((trial) => isRunning(trial, now));
  const miss = latestMiss();
  const isMissNews = miss && running.some(({ startedAt }) => startedAt <= miss.at);
  return [
    ...lostTrials(team, path, now),
    ...running.flatMap((trial) => notInstalled(team, trial)),
    ...(isMissNews
      ? [`The hook last left a launch out of a trial on ${dayOf(miss.at, team.config.zone)}, because ${miss.because}.`]
      : []),
    ...team.trials.flatMap((trial) => notTaken(team, trial)),
  ];
}
