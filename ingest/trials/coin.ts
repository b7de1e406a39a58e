// Throws the coin for a launch that is about to start. It runs inside the hook, so it reads only the trial file.
import { writeFileSync } from "node:fs";
import { folderId } from "../../lib/derive/projects/ids";
import {
  type Assignment,
  armOf,
  type Brief,
  type Config,
  follows,
  type Host,
  isAlias,
  isRunning,
  normaliseEffort,
  normaliseModel,
  type PendingCall,
  SETTING_PARTS,
  type Setting,
  type Trial,
  USUAL_TIER,
  unitOf,
} from "../../lib/model";
import { parseBrief } from "../../lib/text/brief";
import { isInside, type LooseObject, labelOf, pathAndAbove, plainPath } from "../../lib/util";
import { trialFilePath } from "../config/folders";
import { findRepository, realPath, textAt } from "../git/locate";
import { recordAssignment } from "../hooks/own-log";
import { statsOf } from "../read/files";
import { hasRunningTrial, readTrialFile } from "./file";

/** The ids of the folders that could make `cwd` a project's. A repository inside another is a project of its own. */
export function placesOf(cwd: string): string[] {
  const root = findRepository(cwd)?.root;
  const above = [...pathAndAbove(plainPath(realPath(cwd)))];
  const top = root && plainPath(root);
  return (top ? [top, ...above.filter((folder) => isInside(folder, top))] : above).map(folderId);
}

export function runningIn(cwd: string, trials: readonly Trial[], now: number): Trial[] {
  const running = trials.filter((trial) => isRunning(trial, now));
  const places = running.length ? placesOf(cwd) : [];
  return running.filter(({ reach }) => places.some((place) => reach.places.includes(place)));
}

function settingIn({ model, effort }: PendingCall["asked"] = {}, { aliases }: Config): Setting {
  return { model: normaliseModel(model, aliases), effort: normaliseEffort(effort) };
}

/** Whether it would run on the table's setting, and nobody has chosen otherwise. It never depends on the arm. */
export function isOpenToTrial({ tier, from }: Trial, brief: Brief, wouldRun: Setting, config: Config): boolean {
  const isTable = ({ model, effort }: Setting) => follows(from, { model, effort: from.effort && effort });
  const isOfTier = tier === null || tier === (brief.tier ?? USUAL_TIER);
  return isOfTier && !brief.reason && isTable(wouldRun) && isTable(settingIn(brief.asked, config));
}

export function assign({ id }: Trial, brief: Brief, session: string): Assignment {
  const unit = brief.item ? unitOf("item", brief.item) : unitOf("session", session);
  return { id, arm: armOf(id, unit), unit };
}

const missPath = () => `${trialFilePath()}.missed`;

/** The hook must stay silent, so it leaves `doctor` the latest reason why it passed a launch by. */
export function noteMiss(because: string, now: number): void {
  if (hasRunningTrial(trialFilePath(), now)) writeFileSync(missPath(), because, { mode: 0o600 });
}

export function latestMiss(): { at: number; because: string } | undefined {
  const [at, because] = [statsOf(missPath())?.mtimeMs, labelOf(textAt(missPath()))];
  return at && because ? { at, because } : undefined;
}

/** Records the assignment, and only then returns what the hook must print: no launch is changed unrecorded. */
export function throwForCall(payload: LooseObject, host: Host, config: Config, now: number): object | undefined {
  const coin = host.coin?.calls;
  if (!coin?.isPendingCall(payload)) return undefined;
  const call = coin.read(payload);
  if (!call) return void noteMiss("its payload lacked the session, the folder or the brief", now);
  const { session, callId, cwd, type } = call;
  const ofSeat = readTrialFile(trialFilePath()).trials.filter(
    (trial) => trial.host === host.name && trial.reach.type?.toLowerCase() === type.toLowerCase(),
  );
  const running = runningIn(cwd, ofSeat, now);
  if (!running.length) return undefined;
  const unable = coin.whyUnable(process.env);
  if (unable) return void noteMiss(unable, now);

  const brief = parseBrief(call.brief, config.vocabulary);
  const [asked, caller] = [settingIn(call.asked, config), settingIn(call.caller, config)];
  const trial = running.find((one) => {
    const [model = null, effort = null] = SETTING_PARTS.map(
      (part) => asked[part] ?? one.reach.unasked[part] ?? caller[part],
    );
    // An alias in the call would replace the version that the row pins.
    const leavesPin = isAlias(asked.model) && one.reach.row.model !== null && !isAlias(one.reach.row.model);
    return !leavesPin && isOpenToTrial(one, brief, { model, effort }, config);
  });
  if (!trial) return undefined;
  const assignment = assign(trial, brief, session);
  recordAssignment(trial, assignment, { session, callId, cwd }, now);
  const told = trial.reach.told[assignment.arm];
  return told.model || told.effort ? coin.answer(payload, told) : undefined;
}
