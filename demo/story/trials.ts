// A small team that has finished one trial and is running a second. The product's own coin picks each item's arm.
import { armOf, type TrialTerms, trialId, unitOf } from "../../lib/model";
import { DAY } from "../../lib/util";
import type { Random } from "./random";
import { titles } from "./showcase";
import { type Choice, type PlannedItem, plainCourse, type Seat, type Setting, setting, tableSetting } from "./story";

export const TRIAL_REPO = "acme/kiosk";

export interface PlannedTrial extends TrialTerms {
  seat: Seat;
  to: Setting;
  startedAt: number;
  /** Just after its last merge, where it has finished. */
  endedAt?: number;
}

const ITEM_GAP = 0.6 * DAY;
const MERGES_NEEDED = 10;
const RUNNING_ITEMS = 15;

/** How much a seat does on the table's setting, and on a lower one. */
const WORK = { builder: [4, 1], "sentinel-quality": [0.5], "sentinel-security": [1.2, 0.3] };

const termsOf = (seat: Seat, to: Setting, startedAt: number): PlannedTrial => ({
  project: TRIAL_REPO,
  host: "claude",
  seat,
  tier: "standard",
  from: tableSetting(seat, "standard"),
  to,
  startedAt,
});

export function trialStory(random: Random, endsAt: number): { items: PlannedItem[]; trials: PlannedTrial[] } {
  const [items, names] = [[] as PlannedItem[], titles(random)];
  function addItem(trial: PlannedTrial, place: number) {
    const [id, trialsId] = [`KIOSK-${items.length + 1}`, trialId(trial, 1)];
    const unit = unitOf("item", id);
    const arm = armOf(trialsId, unit);
    const choiceOf = ([seat, [usual, lower]]: [string, number[]]): [string, Choice] => {
      if (seat !== trial.seat) return [seat, { work: usual }];
      const [work, given] = arm === "lower" ? [lower, trial.to] : [usual, tableSetting(trial.seat, "standard")];
      return [seat, { work, assigned: { trial: { id: trialsId, arm, unit }, setting: given } }];
    };
    const item: PlannedItem = {
      ...plainCourse(random, "standard"),
      id,
      pr: 100 + items.length,
      repo: TRIAL_REPO,
      title: names[items.length],
      startsAt: trial.startedAt + (place + 0.1) * ITEM_GAP,
      rounds: random.pick([0, 0, 1]),
      lines: 8 + Math.round(random.logNormal(80, 0.6)),
      choices: Object.fromEntries(Object.entries(WORK).map(choiceOf)),
    };
    items.push(item);
    return { item, arm };
  }

  const finished = termsOf("builder", setting("opus", "low"), endsAt - 38 * DAY);
  const merges = { table: 0, lower: 0 };
  while (Math.min(merges.table, merges.lower) < MERGES_NEEDED) {
    const { item, arm } = addItem(finished, items.length);
    if (items.length === 6) item.ending = "dropped";
    else merges[arm]++;
    finished.endedAt = item.startsAt + ITEM_GAP / 2;
  }

  const running = termsOf("sentinel-security", setting("opus", "medium"), endsAt - 11 * DAY);
  for (let place = 0; place < RUNNING_ITEMS; place++) addItem(running, place);
  return { items, trials: [finished, running] };
}
