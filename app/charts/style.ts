import { formatCount, formatDollars, formatMean, formatTokens } from "../../lib/text/format";

/** By name, because a function cannot be sent to the browser. */
export const UNITS = {
  cost: formatDollars,
  tokens: formatTokens,
  ledgerTokens: formatTokens,
  count: formatCount,
  mean: formatMean,
};

export type Unit = keyof typeof UNITS;

/** An axis needs no trailing zeros. */
export const tickOf = (unit: Unit) => (value: number) => UNITS[unit](value).replace(/\.0+(?=\D*$)/, "");

export const TEXT = { fill: "var(--color-soft)", fontSize: 11 };

export const AXIS = { axisLine: false, tickLine: false, tick: TEXT, niceTicks: "snap125" } as const;

export const GRID = { stroke: "var(--color-line)" };

export const TOOLTIP = {
  isAnimationActive: false,
  cursor: { fill: "var(--color-wash)", stroke: "var(--color-edge)", strokeOpacity: 0.5 },
  itemStyle: { color: "var(--color-ink)", padding: 1 },
  labelStyle: { color: "var(--color-soft)", marginBottom: 2 },
  contentStyle: {
    background: "var(--color-card)",
    border: "1px solid var(--color-edge)",
    borderRadius: 8,
    fontSize: 12,
    padding: "8px 10px",
  },
} as const;

/** To the next tick. Left to itself, an axis would end at up to twice what it shows. */
export function roundUp(reach: number): number {
  const power = 10 ** Math.floor(Math.log10((reach || 1) / 5));
  const step = ([1, 2, 5].find((multiple) => multiple * power >= reach / 5) ?? 10) * power;
  return Math.max(1, Math.ceil(reach / step)) * step;
}
