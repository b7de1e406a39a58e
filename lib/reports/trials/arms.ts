// What the coin's tosses led to. Everything stays in the arm that it was given, whatever ran afterwards.
import {
  ARMS,
  type Arm,
  type Assignment,
  type Item,
  itemNamed,
  type Launch,
  launchWithKey,
  NO_FILTER,
  type Part,
  SETTING_PARTS,
  type Setting,
  settingOfArm,
  type Team,
  type Trial,
} from "../../model";
import { getOrCreate, sumBy, sumMeasured } from "../../util";
import { type Contribution, type Outcomes, sumOutcomes } from "../outcomes/outcomes";
import { wholeItem } from "../outcomes/rows";
import { isFinished, spendOf } from "../outcomes/stints";

/** One toss of the coin. */
export interface Unit {
  arm: Arm;
  /** Whole items, with every seat's cost. Each is in the first unit that worked on it. */
  items: Contribution[];
  /** Its own and its agents' work that belongs to none of the trial's items. */
  unlinked: Part[];
}

export interface ArmResult {
  arm: Arm;
  setting: Setting;
  units: Unit[];
  items: Contribution[];
  outcomes: Outcomes;
  unlinked: Part[];
  /** Those that the coin assigned, and those of them that ran on something else. */
  launches: Launch[];
  strays: Launch[];
  /** The units whose cost is known in full. The three figures below are of these alone. */
  priced: Unit[];
  itemsCost: number | null;
  unlinkedCost: number | null;
  /** Open and abandoned work is in the sum, or a setting that achieves nothing would look cheap. */
  costPerMergedItem: number | null;
}

/** Git's times are whole seconds. */
const wasMergedBefore = ({ merge }: Item, { at }: Part) => at !== null && (merge?.at ?? at) + 1000 <= at;

/** Its own, else that of the launch that it works for. */
function assignmentOf(team: Team, part: Part, id: string): Assignment | undefined {
  const seen = new Set<string>();
  for (let one: Part | undefined = part; one && !seen.has(one.key); one = launchWithKey(team, one.parent?.key ?? "")) {
    if (one.trial?.id === id) return one.trial;
    seen.add(one.key);
  }
  return undefined;
}

function gatherUnits(team: Team, { id }: Trial): Unit[] {
  const [units, taken] = [new Map<string, Unit>(), new Set<Item>()];
  const rest: { part: Part; item: Item | undefined; unit: Unit }[] = [];
  for (const part of team.parts) {
    const assigned = assignmentOf(team, part, id);
    if (!assigned) continue;
    const unit = getOrCreate(units, assigned.unit, () => ({ arm: assigned.arm, items: [], unlinked: [] }));
    const item = itemNamed(team, part.project, part.itemId);
    // The coin had no say in what was merged before it was thrown.
    if (!item || wasMergedBefore(item, part)) rest.push({ part, item, unit });
    else if (!taken.has(item)) {
      taken.add(item);
      unit.items.push(wholeItem(item, NO_FILTER));
    }
  }
  for (const { part, item, unit } of rest) if (!item || !taken.has(item)) unit.unlinked.push(part);
  return [...units.values()];
}

/** A session that only helped with another's item has spent nothing of its own. */
export function costOfUnit({ items, unlinked }: Unit): number | null {
  const parts = [...items.flatMap(({ item }) => item.parts), ...unlinked];
  return parts.length ? spendOf(parts).cost : 0;
}

export const mergedIn = ({ items }: Pick<Unit, "items">): Contribution[] =>
  items.filter(({ item }) => item.status === "merged");

export const isReviewed = ({ item, fixRounds }: Contribution): boolean => isFinished(item) && fixRounds !== null;

/** What no record gives, or the arm does not name, is not held against it. */
const hasStrayed = ({ settings }: Launch, told: Setting) =>
  settings.some((ran) => SETTING_PARTS.some((part) => ran[part] && told[part] && ran[part] !== told[part]));

function sumArm(team: Team, trial: Trial, arm: Arm, units: Unit[]): ArmResult {
  const setting = settingOfArm(trial, arm);
  const items = units.flatMap((unit) => unit.items);
  const launches = team.launches.filter((launch) => launch.trial?.id === trial.id && launch.trial.arm === arm);
  const priced = units.filter((unit) => costOfUnit(unit) !== null);
  const merged = sumBy(priced, (unit) => mergedIn(unit).length);
  return {
    arm,
    setting,
    units,
    items,
    outcomes: sumOutcomes(items),
    unlinked: units.flatMap((unit) => unit.unlinked),
    launches,
    strays: launches.filter((launch) => hasStrayed(launch, setting)),
    priced,
    itemsCost: sumMeasured(priced, (unit) => sumBy(unit.items, ({ cost }) => cost ?? 0)),
    unlinkedCost: sumMeasured(priced, (unit) => sumBy(unit.unlinked, ({ cost }) => cost ?? 0)),
    costPerMergedItem: merged ? sumBy(priced, (unit) => costOfUnit(unit) ?? 0) / merged : null,
  };
}

export function measureArms(team: Team, trial: Trial): Record<Arm, ArmResult> {
  const units = gatherUnits(team, trial);
  const [table, lower] = ARMS.map((arm) =>
    sumArm(
      team,
      trial,
      arm,
      units.filter((unit) => unit.arm === arm),
    ),
  ) as [ArmResult, ArmResult];
  return { table, lower };
}
