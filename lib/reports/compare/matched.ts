// Two settings on like work, and what differs between them all the same.
import { settingKey } from "../../model";
import { formatSetting } from "../../text/format";
import { groupBy, unique } from "../../util";
import { ROUNDS_ARE_LOWER_BOUND } from "../outcomes/outcomes";
import { priceOfRound } from "../outcomes/saving";
import { BANDS, bandsInWords, byBand, findMix, type Mix } from "../outcomes/sizes";
import type { Measure, Stint } from "../outcomes/stints";
import { estimateSide, type Side } from "./side";

export interface Match {
  /** With their spending and rounds weighed to `mix`. */
  pair: [Side, Side];
  /** Null where sizes are unknown. */
  mix: Mix | null;
  /** The side whose sizes give the mix. */
  reference: Side;
  /** The other seats that ran on different settings for the two. The whole item's cost is then no fair test. */
  otherSeats: string[];
}

/** The gap in a share of two settings' items from which their work counts as different. */
const MIX_GAP = 0.2;

export function sharesDiffer<Value>(sides: Value[][], keyOf: (value: Value) => unknown): boolean {
  const groups = sides.map((side) => groupBy(side, keyOf));
  return unique(sides.flat().map(keyOf)).some((key) => {
    const shares = sides.map((side, index) => (groups[index]?.get(key)?.length ?? 0) / side.length);
    return Math.max(...shares) - Math.min(...shares) >= MIX_GAP;
  });
}

const othersOn = ({ item, first }: Stint) => item.parts.filter(({ seat }) => seat !== first.seat);

function findOtherSeats(pair: [Side, Side]): string[] {
  const [first, second] = pair.map(({ finished }) => groupBy(finished.flatMap(othersOn), ({ seat }) => seat));
  return [...(first ?? [])].flatMap(([seat, own]) => {
    const theirs = second?.get(seat);
    return theirs && sharesDiffer([own, theirs], settingKey) ? seat : [];
  });
}

/** The mix is that of the table's setting, where it shares a size with both. Else it is the second's. */
export function matchSides([a, b]: [Side, Side], onTable: Side | undefined, measure: Measure): Match {
  const mixOf = ({ finished }: Side) => findMix(finished, a.finished, b.finished);
  const reference = onTable && mixOf(onTable)?.shares.size ? onTable : b;
  const mix = mixOf(reference);
  const price = priceOfRound([...a.finished, ...b.finished], measure);
  const weighed = (side: Side) => ({ ...side, ...estimateSide(side.finished, measure, mix, price) });
  return { pair: [weighed(a), weighed(b)], mix, reference, otherSeats: findOtherSeats([a, b]) };
}

/** What the figures of a match rest on, in whole sentences. */
export function describeMatch({ pair, mix, reference, otherSeats }: Match): string[] {
  const bands = pair.map(({ finished }) => byBand(finished));
  const apart = BANDS.filter((band) => bands.some((own) => own.has(band)) && !mix?.shares.has(band));
  const isWeighed = mix !== null && mix.shares.size > 0;
  return [
    pair.every(({ setting }) => setting.effort === null) &&
      "Neither side recorded an effort, so they are compared by model alone.",
    !mix && "Sizes are unknown, so a difference may come from the work.",
    isWeighed && `Spending and rounds are weighted to the sizes of ${formatSetting(reference.setting)}'s items.`,
    isWeighed && apart.length > 0 && `Items of ${bandsInWords(apart)} have no match, and are left out of those.`,
    pair.some(({ outcomes }) => outcomes.fixRoundsAreLowerBound) && ROUNDS_ARE_LOWER_BOUND,
    otherSeats.length > 0 &&
      `The settings of ${otherSeats.join(", ")} differ between the two, so the whole item is not judged.`,
  ].filter((sentence) => typeof sentence === "string");
}
