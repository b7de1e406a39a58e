import { formatMean, formatPercent, formatSetting } from "../format";
import type { Measure } from "../outcomes/stints";
import { type Difference, differenceOf } from "../stats/difference";
import type { Estimate } from "../stats/interval";
import { MEASURES } from "./measure";
import type { Side } from "./side";

export interface Contrast {
  metric: "own" | "whole" | "fixRounds" | "escapeRate";
  label: string;
  format(value: number): string;
  first: Estimate | null;
  second: Estimate | null;
  /** Null where either is unmeasured. */
  difference: Difference | null;
  /** Where the first stands. It takes a side only where the interval of the difference excludes zero. */
  verdict: string;
}

/** The two that were asked for, else those with the most items. The lower setting goes first unless asked otherwise. */
export function pairOf(sides: Side[], firstKey?: string, secondKey?: string): [Side, Side] | null {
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

export function contrastsOf([a, b]: [Side, Side], measure: Measure): Contrast[] {
  const { name, format } = MEASURES[measure];
  const spend = measure === "cost" ? ["cheaper", "costlier"] : ["fewer tokens", "more tokens"];
  const metrics = [
    { metric: "own", label: `${name} of the seat`, format, words: spend },
    { metric: "whole", label: `${name} of the whole item`, format, words: spend },
    { metric: "fixRounds", label: "Fix rounds", format: formatMean, words: ["fewer fix rounds", "more fix rounds"] },
    { metric: "escapeRate", label: "Escape rate", format: formatPercent, words: ["fewer escapes", "more escapes"] },
  ] as const;
  return metrics.map(({ words: [lower, higher], ...shown }) => {
    const [first, second] = [a[shown.metric], b[shown.metric]];
    const difference = first && second && differenceOf(first, second);
    const verdicts = { lower, higher, unclear: "no clear difference yet" };
    return { ...shown, first, second, difference, verdict: difference ? verdicts[difference.direction] : "unmeasured" };
  });
}

/** The answer in a sentence. Spend is judged on the whole item, since a cheap seat can make work for the others. */
export function answerOf([a, b]: [Side, Side], contrasts: Contrast[], measure: Measure): string {
  const measured = (metric: Contrast["metric"]) => contrasts.find((one) => one.metric === metric && one.difference);
  const spend = measured("whole") ?? measured("own");
  const subjects = [
    { contrast: spend, noun: `${MEASURES[measure].name.toLowerCase()} per completed item` },
    { contrast: measured("fixRounds"), noun: "fix rounds" },
    { contrast: measured("escapeRate"), noun: "escapes" },
  ];
  const clear = subjects.flatMap(({ contrast }) => {
    if (!contrast?.first || !contrast.second || contrast.difference?.direction === "unclear") return [];
    const { verdict, format, first, second } = contrast;
    const verb = contrast !== spend ? "has" : measure === "cost" ? "is" : "takes";
    const unit = contrast === spend ? " per completed item" : "";
    return [`${verb} ${verdict}${unit} (${format(first.value)} against ${format(second.value)})`];
  });
  const unclear = subjects.filter(({ contrast }) => contrast?.difference?.direction === "unclear");
  const doubt = `no clear difference yet in ${unclear.map(({ noun }) => noun).join(" or ")}`;
  const opening = `Against ${formatSetting(b.setting)}, ${formatSetting(a.setting)}`;
  if (clear.length) return `${opening} ${clear.join(" and ")}${unclear.length ? `, with ${doubt}` : ""}.`;
  return unclear.length ? `${opening} shows ${doubt}.` : `${opening} has no measured item to compare yet.`;
}
