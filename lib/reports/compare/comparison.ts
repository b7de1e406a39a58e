import { compareTiers, type Filter, mayFollow, type Part, type Project, settingKey, type Team } from "../../model";
import { compareText, groupBy, isPresent, maxBy, unique } from "../../util";
import { compareSettings, stintsIn } from "../outcomes/rows";
import { isFinished, type Measure, type Stint } from "../outcomes/stints";
import { findTableRow } from "../routing/table";
import { sharesDiffer } from "./matched";
import { leadingMeasure } from "./measure";
import { measureSide, type Side } from "./side";

export interface Comparison {
  /** Null where projects are pooled. */
  project: Project | null;
  seat: string;
  /** Null where tiers are pooled, or the seat has none. */
  tier: string | null;
  /** What the reader could choose instead. */
  projects: Project[];
  seats: string[];
  tiers: string[];
  measure: Measure;
  /** Lowest setting first. */
  sides: Side[];
  /** The one on the table's setting. */
  onTable: Side | undefined;
  /** Projects are pooled, and the settings did not get the same share of each. */
  projectsDiffer: boolean;
  /** Tiers are pooled, and the settings did not get the same share of each. */
  mixDiffers: boolean;
}

export const byTier = (a: string, b: string): number => compareTiers(a, b) || compareText(a, b);

const bySetting = (stints: Stint[]) => [...groupBy(stints, ({ first }) => settingKey(first)).values()];

/** Best first: a class with two settings to compare, then a builder's, then by its second side and by its first. */
function scoreClass(stints: Stint[]): number[] {
  const [largest = 0, second = 0] = bySetting(stints.filter(({ item }) => isFinished(item)))
    .map((side) => side.length)
    .sort((a, b) => b - a);
  return [Number(second > 0), Number(stints[0]?.role === "builder"), second, largest];
}

/** A launch of the project, seat and tier that have most to show. */
function bestClass(stints: Stint[], poolProjects: boolean): Part | undefined {
  const classes = [
    ...groupBy(stints, ({ first }) => `${poolProjects || first.project.id}\n${first.seat}\n${first.tier}`).values(),
  ];
  const ranked = classes
    .map((members) => ({ members, merits: scoreClass(members) }))
    .sort((a, b) => b.merits.map((merit, place) => merit - (a.merits[place] ?? 0)).find(Boolean) ?? 0);
  return ranked[0]?.members[0]?.first;
}

function sideOnTable(team: Team, sides: Side[], sample: Part | undefined): Side | undefined {
  const row = sample && findTableRow(team, sample);
  const fitting = sides.filter(({ setting }) => row && mayFollow(setting, row.standIn ?? row.setting));
  return maxBy(fitting, ({ finished }) => finished.length);
}

/** Compares within the filter's project, seat and tier, and chooses those that it leaves open. Null with no items. */
export function compareWithinSeat(
  team: Team,
  filter: Filter,
  { poolTiers = false, poolProjects = false } = {},
): Comparison | null {
  const everywhere = stintsIn(team, { ...filter, project: undefined, seat: undefined, tier: undefined });
  const all = everywhere.filter(({ first }) => !filter.project || first.project === filter.project);
  const isOfTier = ({ first }: Stint) => !filter.tier || first.tier === filter.tier;
  const candidates = all.filter((stint) => !filter.seat || stint.first.seat.toLowerCase() === filter.seat);
  const sample = bestClass(candidates.filter(isOfTier), poolProjects);
  const seat = (sample ?? candidates[0]?.first)?.seat;
  if (seat === undefined) return null;

  const project = filter.project ?? (poolProjects ? null : ((sample ?? candidates[0]?.first)?.project ?? null));
  const ofProject = all.filter(({ first }) => !project || first.project === project);
  const ofSeat = ofProject.filter(({ first }) => first.seat === seat);
  const tier = filter.tier ?? (poolTiers ? null : (sample?.tier ?? null));
  const stints = ofSeat.filter(({ first }) => tier === null || first.tier === tier);
  const measure = leadingMeasure(stints) ?? "cost";
  const groups = bySetting(stints);
  const sides = groups
    .flatMap((group) => (group[0] ? [measureSide(group[0].first, group, measure)] : []))
    .sort((a, b) => compareSettings(a.setting, b.setting));
  return {
    project,
    projects: unique(everywhere.flatMap(({ first }) => (first.seat === seat ? first.project : []))),
    seat,
    tier,
    seats: unique(ofProject.map(({ first }) => first.seat)).sort(compareText),
    tiers: unique(ofSeat.map(({ first }) => first.tier))
      .filter(isPresent)
      .sort(byTier),
    measure,
    sides,
    onTable: sideOnTable(team, sides, sample),
    projectsDiffer: sharesDiffer(groups, ({ first }) => first.project),
    mixDiffers: sharesDiffer(groups, ({ first }) => first.tier),
  };
}
