// The trial file. The hook reads it at every launch, so it is small, plain JSON and replaced whole.
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ARMS, isRunning, type Trial } from "../../lib/model";
import { codeOf, isObject, messageOf, objectOf, parsedOrUndefined, UserError } from "../../lib/util";
import { readText, statsOf } from "../read/files";

const FORMAT = 1;

export interface TrialFile {
  /** Oldest first. None where there is a fault. */
  trials: Trial[];
  /** Why it cannot be used, as a whole sentence. */
  fault?: string;
}

const isText = (value: unknown) => typeof value === "string" && value !== "";
const isTextOrNull = (value: unknown) => value === null || isText(value);
const isSetting = (value: unknown) => isObject(value) && isTextOrNull(value.model) && isTextOrNull(value.effort);

// By hand, because loading the schema library would double the hook's time.
function isTrial(value: unknown): value is Trial {
  const { id, project, host, seat, tier, from, to, startedAt, untilClear, stopped, reach } = objectOf(value);
  const { places, type, row, unasked, told } = objectOf(reach);
  return (
    [id, project, host, seat].every(isText) &&
    [tier, type].every(isTextOrNull) &&
    [from, to, row, unasked, ...ARMS.map((arm) => objectOf(told)[arm])].every(isSetting) &&
    Number.isFinite(startedAt) &&
    typeof untilClear === "boolean" &&
    (stopped === null || (Number.isFinite(objectOf(stopped).at) && isText(objectOf(stopped).because))) &&
    Array.isArray(places) &&
    places.every(isText)
  );
}

export function readTrialFile(path: string): TrialFile {
  const unusable = (why: string, remedy: string) => ({
    trials: [],
    fault: `The trial file ${path} ${why}, so no launch is assigned. ${remedy}`,
  });
  try {
    const { format, trials } = objectOf(parsedOrUndefined(readText(path)));
    if (typeof format === "number" && format > FORMAT) return unusable("is from a newer Seatwise", "Upgrade this one.");
    if (format === FORMAT && Array.isArray(trials) && trials.every(isTrial)) return { trials };
    return unusable("is damaged", "Restore it, or delete it and start the trial again.");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return { trials: [] };
    return unusable(`cannot be read (${codeOf(error) ?? messageOf(error)})`, "Check its permissions.");
  }
}

export const hasRunningTrial = (path: string | undefined, now: number): boolean =>
  path !== undefined && readTrialFile(path).trials.some((trial) => isRunning(trial, now));

/** Differs whenever the file has changed. */
export function signTrialFile(path: string | undefined): string {
  const stats = path === undefined ? undefined : statsOf(path);
  return stats ? ` ${stats.ino} ${stats.size} ${stats.mtimeMs}` : "";
}

/** A change takes a few milliseconds, so an older lock is that of a process that was killed. */
const STALE_LOCK_MILLISECONDS = 2000;

function takeLock(lock: string): void {
  for (const patience = performance.now() + STALE_LOCK_MILLISECONDS; performance.now() < patience; ) {
    try {
      mkdirSync(lock);
      return;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

/** Under a lock, or a command that starts one trial could undo the dashboard's stop of another. */
export function changeTrialFile(path: string, change: (trials: Trial[]) => Trial[]): Trial[] {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  takeLock(`${path}.lock`);
  try {
    const { trials: before, fault } = readTrialFile(path);
    if (fault) throw new UserError(fault, 1);
    const trials = change(before);
    writeFileSync(`${path}.new`, `${JSON.stringify({ format: FORMAT, trials }, null, 2)}\n`, { mode: 0o600 });
    renameSync(`${path}.new`, path);
    return trials;
  } finally {
    rmSync(`${path}.lock`, { recursive: true, force: true });
  }
}
