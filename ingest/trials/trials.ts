// Starts and stops trials, for the commands and the dashboard alike. A refusal is a `UserError`.

import { loadTeam } from "../../db/queries/team";
import { isRunning, type Project, type Team, type Trial } from "../../lib/model";
import { classNameOf } from "../../lib/reports/rule/wording";
import { hasRowChanged, newTrial, planTrial, type TrialRequest } from "../../lib/reports/trials/plan";
import { reasonToStop } from "../../lib/reports/trials/result";
import { UserError } from "../../lib/util";
import type { Session } from "../ingest";
import { changeTrialFile, hasRunningTrial, readTrialFile } from "./file";

/** `notes` are whole sentences on what else the trial changes. */
export function startTrial(
  path: string,
  team: Team,
  request: TrialRequest,
  now: number,
): { trial: Trial; notes: string[] } {
  const plan = planTrial(team, request);
  const trials = changeTrialFile(path, (earlier) => [...earlier, newTrial({ ...team, trials: earlier }, plan, now)]);
  return { trial: trials.at(-1) as Trial, notes: plan.notes };
}

function findRunning(trials: Trial[], id: string | undefined, now: number): Trial {
  const running = trials.filter((trial) => isRunning(trial, now));
  const [found, another] = running.filter((trial) => !id || trial.id === id.toLowerCase());
  if (found && !another) return found;
  const choices = running.map((trial) => `${trial.id} (${classNameOf(trial)} in ${trial.project})`).join(", ");
  if (another) throw new UserError(`Several trials are running. Name one: ${choices}.`);
  if (!id) throw new UserError("No trial is running.");
  if (trials.some((trial) => trial.id === id.toLowerCase())) throw new UserError(`Trial ${id} has stopped already.`);
  throw new UserError(`No trial is named "${id}" (running: ${choices || "none"}).`);
}

/** With no id, the only one that is running. */
export function stopTrial(path: string, id: string | undefined, now: number): Trial {
  const { trials, fault } = readTrialFile(path);
  if (fault) throw new UserError(fault, 1);
  const trial = findRunning(trials, id, now);
  const stopped = { at: now, because: "you stopped it" };
  saveStops(path, new Map([[trial.id, stopped]]));
  return { ...trial, stopped };
}

const withStops = (trials: readonly Trial[], stops: Map<string, Trial["stopped"]>) =>
  trials.map((trial) => ({ ...trial, stopped: trial.stopped ?? stops.get(trial.id) ?? null }));

const saveStops = (path: string, stops: Map<string, Trial["stopped"]>) =>
  changeTrialFile(path, (trials) => withStops(trials, stops));

function dueStop(team: Team, trial: Trial, now: number): Trial["stopped"] {
  const due = reasonToStop(team, trial, now);
  return due ?? (hasRowChanged(team, trial) ? { at: now, because: "the table's row changed" } : null);
}

/** The team with the file's trials. One that should stop is stopped in the file, where the hook will see it. */
export function withTrials(derived: Team, path: string | undefined, now = Date.now()): Team {
  const trials = path === undefined ? [] : readTrialFile(path).trials;
  if (path === undefined || !trials.length) return derived;
  const team = { ...derived, trials };
  const stops = new Map(trials.map((trial) => [trial.id, trial.stopped ? null : dueStop(team, trial, now)]));
  return [...stops.values()].some(Boolean) ? { ...derived, trials: saveStops(path, stops) } : team;
}

/** For whatever changes the store and would not otherwise derive the team again. */
export function stopDueTrials({ store, scope, config, trialFile }: Session): void {
  if (hasRunningTrial(trialFile, Date.now())) withTrials(loadTeam(store, scope, config), trialFile);
}

/** A trial names its project and its seat, and would go on recording. */
export function forgetTrials(path: string, { aliases }: Project): void {
  const isOthers = ({ project }: Trial) => !aliases.includes(project);
  if (!readTrialFile(path).trials.every(isOthers)) changeTrialFile(path, (trials) => trials.filter(isOthers));
}
