import { type Difference, type Estimate, estimateDifference, MIN_ITEMS_FOR_INTERVAL } from "../../stats/interval";
import { formatMean, formatPercent, formatSetting, plural } from "../../text/format";
import type { Measure } from "../outcomes/stints";
import type { Match } from "./matched";
import { MEASURES } from "./measure";
import type { Side } from "./side";

export interface Contrast {
  metric: "own" | "net" | "whole" | "fixRounds" | "escapeRate";
  label: string;
  format(value: number): string;
  first: Estimate | null;
  second: Estimate | null;
  /** Null where either is unmeasured. */
  difference: Difference | null;
  /** How the first's items did, whatever the cause. It takes a side only where the interval of the difference excludes zero. */
  verdict: string;
}

/** The two that were asked for, else those with the most items. The lower setting goes first unless asked otherwise. */
export function choosePair(sides: Side[], firstKey?: string, secondKey?: string): [Side, Side] | null {
  const askedFirst = sides.find(({ key }) => key === firstKey);
  const askedSecond = sides.find((side) => side.key === secondKey && side !== askedFirst);
  const spare = sides
    .filter((side) => side !== askedFirst && side !== askedSecond)
    .sort((a, b) => b.finished.length - a.finished.length)
    .slice(0, Number(!askedFirst) + Number(!askedSecond))
    .sort((a, b) => sides.indexOf(a) - sides.indexOf(b));
  const [first, second] = [askedFirst ?? spare.shift(), askedSecond ?? spare.shift()];
  return first && second ? [first, second] : null;
}

export function contrastSides({ pair: [a, b], otherSeats }: Match, measure: Measure): Contrast[] {
  const { name, format } = MEASURES[measure];
  const spend = measure === "cost" ? ["cost less", "cost more"] : ["took fewer tokens", "took more tokens"];
  const metrics = [
    { metric: "own", label: `${name} of the seat`, format, words: spend },
    // Another seat's choice of setting is never this one's saving.
    otherSeats.length
      ? ({ metric: "net", label: `${name} with the reviews it caused`, format, words: spend } as const)
      : ({ metric: "whole", label: `${name} of the whole item`, format, words: spend } as const),
    { metric: "fixRounds", label: "Fix rounds", format: formatMean, words: ["fewer fix rounds", "more fix rounds"] },
    { metric: "escapeRate", label: "Escape rate", format: formatPercent, words: ["fewer escapes", "more escapes"] },
  ] as const;
  return metrics.map(({ words: [lower, higher], ...shown }) => {
    const [first, second] = [a[shown.metric], b[shown.metric]];
    const difference = first && second && estimateDifference(first, second);
    const verdicts = { lower, higher, unclear: "no clear difference yet" };
    return { ...shown, first, second, difference, verdict: difference ? verdicts[difference.direction] : "unmeasured" };
  });
}

const figuresOf = ({ format, first, second }: Contrast) =>
  `(${format(first?.value ?? 0)} against ${format(second?.value ?? 0)})`;

/** What the items show, and never why. Spend is judged on the whole item, since a cheap seat can make work for the others. */
export function wordObserved({ pair: [a, b], mix }: Match, contrasts: Contrast[]): string[] {
  const [first, second] = [formatSetting(a.setting), formatSetting(b.setting)];
  if (mix?.shares.size === 0) return [`${first} and ${second} have no items of like size to compare yet.`];
  const measured = contrasts.filter(({ difference }) => difference);
  const own = measured.find(({ metric }) => metric === "own");
  const whole = measured.find(({ metric }) => metric === "whole" || metric === "net");
  const judged = measured.filter((one) => one !== own || !whole);
  const claimOf = (one: Contrast) =>
    one === own || one === whole ? `${one.verdict} per completed item` : `had ${one.verdict}`;
  const clear = judged
    .filter(({ difference }) => difference?.direction !== "unclear")
    .map((one) => `${claimOf(one)} ${figuresOf(one)}`);
  const unclear = judged
    .filter(({ difference }) => difference?.direction === "unclear")
    .map((one) => `in ${one.label.toLowerCase()} ${figuresOf(one)}`)
    .join(", nor ");
  const seatAlone =
    own && whole && own.difference?.direction !== "unclear" && own.verdict !== whole.verdict
      ? [`In the seat alone, the items on ${first} ${claimOf(own)} ${figuresOf(own)}.`]
      : [];
  if (clear.length) {
    const doubts = unclear ? [`No clear difference yet ${unclear}.`] : [];
    return [`Against those on ${second}, the items on ${first} ${clear.join(" and ")}.`, ...doubts, ...seatAlone];
  }
  if (!unclear) return [`${first} and ${second} have no measured items to compare yet.`];
  const fewest = Math.min(own?.first?.n ?? a.finished.length, own?.second?.n ?? b.finished.length);
  if (fewest < MIN_ITEMS_FOR_INTERVAL) {
    const thin = (own?.first?.n ?? a.finished.length) === fewest ? first : second;
    const lack = `${thin} has ${plural(fewest, "item")} to compare, and needs at least ${MIN_ITEMS_FOR_INTERVAL - fewest} more.`;
    return [`Too few items to tell ${first} from ${second}.`, lack];
  }
  return [`No clear difference yet between ${first} and ${second}.`, `Not ${unclear}.`, ...seatAlone];
}
