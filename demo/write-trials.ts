import { join } from "node:path";
import { changeTrialFile } from "../ingest/trials/file";
import { type Team, type Trial, trialId } from "../lib/model";
import { planTrial } from "../lib/reports/trials/plan";
import { reasonToStop } from "../lib/reports/trials/result";
import { formatSetting } from "../lib/text/format";
import { DAY } from "../lib/util";
import type { Stage } from "./crew";
import { Random } from "./story/random";
import { type PlannedTrial, TRIAL_REPO, trialStory } from "./story/trials";
import { save, steadySettings, writeRecords } from "./workspace";
import { playAll } from "./write-team";
import { append } from "./writers/file";
import { Filler } from "./writers/filler";
import { writeHistory } from "./writers/history";

/** Writes the records of a team that runs trials, with the hook's log of what the coin assigned. */
export function writeTrialTeam(folder: string, endsAt: number) {
  const random = new Random(3);
  const { items, trials } = trialStory(random, endsAt);
  const [claude, repo, hooks] = [join(folder, "claude"), join(folder, "kiosk"), join(folder, "hooks.jsonl")];
  const habits = { repo: TRIAL_REPO, steps: { first: 6, later: 2 }, ownAgents: [], filler: new Filler(random, 0.01) };
  const stage: Stage = { ...habits, events: [], commits: [], transcripts: [], assignments: [] };
  playAll(stage, items, claude, repo);
  append(hooks, stage.assignments.map((line) => `${JSON.stringify(line)}\n`).join(""));
  writeRecords(repo, random.hex(8), items, stage.events);
  writeHistory(repo, `https://example.test/${TRIAL_REPO}.git`, stage.commits);
  for (const saving of steadySettings(endsAt - 42 * DAY, TRIAL_REPO)) save(repo, saving);
  return { claude, repo, workspace: repo, hooks, trials };
}

/** As `trial start` would have written them, and as their results would have stopped them. */
export function writeTrialFile(path: string, team: Team, planned: PlannedTrial[]): void {
  const trials = planned.map(({ project, seat, to, startedAt, endedAt }): Trial => {
    const { notes: _, ...plan } = planTrial(team, { project, seat, to: formatSetting(to) });
    const trial = { id: trialId(plan, 1), ...plan, startedAt, stopped: null };
    return { ...trial, stopped: endedAt ? reasonToStop(team, trial, endedAt) : null };
  });
  changeTrialFile(path, () => trials);
}
