import {
  type Arm,
  deadlineOf,
  type Filter,
  type Item,
  isSameSetting,
  longestDays,
  NO_FILTER,
  type Project,
  type Team,
  type Trial,
} from "../../model";
import type { Difference } from "../../stats/interval";
import { type CostChange, compareCosts, compareRates, type Tally } from "../../stats/sequential";
import { plural } from "../../text/format";
import { DAY, getOrCreate, sumBy } from "../../util";
import type { Contribution } from "../outcomes/outcomes";
import { hasEscape, stintsOf } from "../outcomes/stints";
import { findTableRow } from "../routing/table";
import { evidenceWindow } from "../rule/classes";
import { sortEvidence } from "../rule/counting";
import { type ArmResult, costOfUnit, isReviewed, measureArms, mergedIn, type Unit } from "./arms";

/** `escaped` comes first, as in the rule. `unmeasured` and `too-few` have no interval, and `unclear` has one around 0. */
export type TrialVerdict = "escaped" | "unmeasured" | "too-few" | "unclear" | "cheaper" | "costlier";

export interface TrialResult {
  trial: Trial;
  /** Undefined where its records are out of scope. */
  project: Project | undefined;
  arms: Record<Arm, ArmResult>;
  /** Each arm's merges that the rule counts, and how many it needs. */
  counted: Record<Arm, Item[]>;
  needed: number;
  /** Each is the lower arm against the table's, and null where either lacks the figure. */
  cost: CostChange | null;
  fixRounds: Difference | null;
  escapes: Difference | null;
  /** The lower arm's items with a confirmed escape. */
  escaped: Item[];
  verdict: TrialVerdict;
  /** What would decide an unclear cost, if today's difference and pace held. Null where no number would. */
  toDecide: { items: number; days: number } | null;
}

/** With more of an arm's units unpriced, what is left is no longer the coin's choice. */
const MOST_UNPRICED = 0.2;

const lacksPrices = ({ units, priced }: ArmResult) => priced.length < units.length * (1 - MOST_UNPRICED);

const costTallies = ({ priced }: ArmResult): Tally[] =>
  priced.map((unit) => ({ amount: costOfUnit(unit) ?? 0, count: mergedIn(unit).length }));

const tally = (items: Contribution[], amountOf: (one: Contribution) => number): Tally => ({
  amount: sumBy(items, amountOf),
  count: items.length,
});

const roundTally = ({ items }: Unit) => tally(items.filter(isReviewed), ({ fixRounds }) => fixRounds ?? 0);

const escapeTally = (unit: Unit) => tally(mergedIn(unit), (one) => Number(hasEscape(one, "confirmed")));

const isChecked = (arm: ArmResult) => mergedIn(arm).every(({ item }) => item.unchecked === null);

function countedIn(team: Team, { seat }: Trial, arms: Record<Arm, ArmResult>, arm: Arm): Item[] {
  const { items, setting } = arms[arm];
  const now = evidenceWindow(team, NO_FILTER).to;
  // A finished trial keeps its count after its items have left the rule's window.
  const terms = { rule: team.config.rule, window: { from: 0, to: now }, now };
  const stints = items
    .flatMap(({ item }) => stintsOf(item).find(({ first }) => first.seat === seat) ?? [])
    .filter(({ first }) => isSameSetting(first, setting));
  if (!stints[0]) return [];
  const byModelAlone = Object.values(arms).every((one) => one.setting.effort === null);
  const { counted } = sortEvidence(stints, findTableRow(team, stints[0].first), terms, byModelAlone);
  return counted.map(({ item }) => item);
}

function verdictOn({ lower, table }: TrialResult["arms"], cost: CostChange | null): TrialVerdict {
  if (lacksPrices(lower) || lacksPrices(table)) return "unmeasured";
  if (!cost?.interval) return "too-few";
  return ({ lower: "cheaper", higher: "costlier", unclear: "unclear" } as const)[cost.direction];
}

function forecast(team: Team, trial: Trial, items: number, cost: CostChange | null): TrialResult["toDecide"] {
  if (cost?.direction !== "unclear" || cost.growthToDecide === null) return null;
  const end = Math.min(trial.stopped?.at ?? deadlineOf(trial), team.latestAt ?? 0);
  const [days, more] = [Math.max(1, (end - trial.startedAt) / DAY), cost.growthToDecide - 1];
  return { items: Math.ceil(items * more), days: Math.ceil(days * more) };
}

function judge(team: Team, trial: Trial): TrialResult {
  const arms = measureArms(team, trial);
  const { lower, table } = arms;
  const cost = lacksPrices(lower) || lacksPrices(table) ? null : compareCosts(costTallies(lower), costTallies(table));
  const escaped = lower.items.filter((one) => hasEscape(one, "confirmed")).map(({ item }) => item);
  const canCount = isChecked(lower) && isChecked(table);
  return {
    trial,
    project: team.projects.find(({ aliases }) => aliases.includes(trial.project)),
    arms,
    counted: { table: countedIn(team, trial, arms, "table"), lower: countedIn(team, trial, arms, "lower") },
    needed: team.config.rule.mergedItems,
    cost,
    fixRounds: compareRates(lower.units.map(roundTally), table.units.map(roundTally)),
    escapes: canCount ? compareRates(lower.units.map(escapeTally), table.units.map(escapeTally), 1) : null,
    escaped,
    verdict: escaped.length ? "escaped" : verdictOn(arms, cost),
    toDecide: forecast(team, trial, lower.items.length + table.items.length, cost),
  };
}

const known = new WeakMap<Team, Map<Trial, TrialResult>>();

/** From all its records: a period would cut units in two. */
export const judgeTrial = (team: Team, trial: Trial): TrialResult =>
  getOrCreate(
    getOrCreate(known, team, () => new Map()),
    trial,
    () => judge(team, trial),
  );

const isPicked = (trial: Trial, { project, seat, tier, host }: Filter) =>
  (!project || project.aliases.includes(trial.project)) &&
  (!seat || trial.seat.toLowerCase() === seat) &&
  (!tier || !trial.tier || trial.tier === tier) &&
  (!host || trial.host === host.name);

/** Running ones first, then the newest. A filter picks whole trials. */
export const judgeTrials = (team: Team, filter: Filter): TrialResult[] =>
  team.trials
    .filter((trial) => isPicked(trial, filter))
    .sort((a, b) => Number(!b.stopped) - Number(!a.stopped) || b.startedAt - a.startedAt)
    .map((trial) => judgeTrial(team, trial));

/** Reads after "Stopped because". Undefined while its results give it no reason to stop. */
function reasonInResults({ trial, verdict, escaped, counted, needed }: TrialResult): string | undefined {
  if (escaped[0]) return `the lower arm had a confirmed escape, on ${escaped[0].id}`;
  const hasMerges = Math.min(counted.table.length, counted.lower.length) >= needed;
  if (!trial.untilClear) return hasMerges ? `each arm had ${plural(needed, "merged item")}` : undefined;
  // A saving is of no use until the rule can propose it.
  return verdict === "costlier" || (verdict === "cheaper" && hasMerges) ? "the cost was decided" : undefined;
}

/** When and why a running trial ends. Null while it goes on. */
export function reasonToStop(team: Team, trial: Trial, now: number): Trial["stopped"] {
  const deadline = deadlineOf(trial);
  if (now >= deadline) return { at: deadline, because: `its ${longestDays(trial)} days were over` };
  const because = reasonInResults(judgeTrial(team, trial));
  return because ? { at: now, because } : null;
}
