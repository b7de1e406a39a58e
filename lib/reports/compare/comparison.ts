import { compareTiers, type Filter, type Part, settingKey, type Team } from "../../model";
import { compareText, groupBy, isPresent, unique } from "../../util";
import { compareSettings, stintsIn } from "../outcomes/rows";
import { isFinished, type Measure, type Stint } from "../outcomes/stints";
import { leadingMeasure } from "./measure";
import { measureSide, type Side } from "./side";

export interface Comparison {
  seat: string;
  /** Null where tiers are pooled, or the seat has none. */
  tier: string | null;
  /** What the reader could choose instead. */
  seats: string[];
  tiers: string[];
  measure: Measure;
  /** Lowest setting first. */
  sides: Side[];
  /** Tiers are pooled, and the settings did not get the same share of each. */
  mixDiffers: boolean;
}

/** The gap in a tier's share of two settings' items from which their work counts as different. */
const MIX_GAP = 0.2;

export const byTier = (a: string, b: string): number => compareTiers(a, b) || compareText(a, b);

const bySetting = (stints: Stint[]) => [...groupBy(stints, ({ first }) => settingKey(first)).values()];

/** Best first: a class with two settings to compare, then a builder's, then by its second side and by its first. */
function scoreClass(stints: Stint[]): number[] {
  const [largest = 0, second = 0] = bySetting(stints.filter(({ item }) => isFinished(item)))
    .map((side) => side.length)
    .sort((a, b) => b - a);
  return [Number(second > 0), Number(stints[0]?.role === "builder"), second, largest];
}

/** A launch of the seat and tier that have most to show. */
function bestClass(stints: Stint[]): Part | undefined {
  const classes = [...groupBy(stints, ({ first }) => `${first.seat}\n${first.tier}`).values()];
  const ranked = classes
    .map((members) => ({ members, merits: scoreClass(members) }))
    .sort((a, b) => b.merits.map((merit, place) => merit - (a.merits[place] ?? 0)).find(Boolean) ?? 0);
  return ranked[0]?.members[0]?.first;
}

function mixDiffers(sides: Stint[][]): boolean {
  return unique(sides.flat().map(({ first }) => first.tier)).some((tier) => {
    const shares = sides.map((side) => side.filter(({ first }) => first.tier === tier).length / side.length);
    return Math.max(...shares) - Math.min(...shares) >= MIX_GAP;
  });
}

/** Compares within the filter's seat and tier, and chooses those that it leaves open. Null with no items. */
export function compareWithinSeat(team: Team, filter: Filter, { poolTiers = false } = {}): Comparison | null {
  const all = stintsIn(team, { ...filter, seat: undefined, tier: undefined });
  const isOfTier = ({ first }: Stint) => !filter.tier || first.tier === filter.tier;
  const candidates = all.filter((stint) => !filter.seat || stint.first.seat.toLowerCase() === filter.seat);
  const sample = bestClass(candidates.filter(isOfTier));
  const seat = (sample ?? candidates[0]?.first)?.seat;
  if (seat === undefined) return null;

  const ofSeat = all.filter(({ first }) => first.seat === seat);
  const tier = filter.tier ?? (poolTiers ? null : (sample?.tier ?? null));
  const stints = ofSeat.filter(({ first }) => tier === null || first.tier === tier);
  const measure = leadingMeasure(stints) ?? "cost";
  const groups = bySetting(stints);
  return {
    seat,
    tier,
    seats: unique(all.map(({ first }) => first.seat)).sort(compareText),
    tiers: unique(ofSeat.map(({ first }) => first.tier))
      .filter(isPresent)
      .sort(byTier),
    measure,
    sides: groups
      .flatMap((group) => (group[0] ? [measureSide(group[0].first, group, measure)] : []))
      .sort((a, b) => compareSettings(a.setting, b.setting)),
    mixDiffers: mixDiffers(groups),
  };
}
