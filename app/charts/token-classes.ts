import type { Tokens } from "../../lib/model";
import { TOKEN_CLASSES, totalOf } from "../../lib/model";
import { formatPercent, formatTokens } from "../../lib/text/format";
import type { Series } from "./legend";

const greyOf = (strength: number) => `color-mix(in oklab, var(--color-ink) ${strength}%, var(--color-card))`;

/** Greys, because the hues belong to model families. The dearer the class, the stronger its grey. */
export const TOKEN_SERIES: Record<keyof Tokens, Series> = {
  input: { name: "Uncached input", colour: greyOf(36) },
  output: { name: "Output", colour: greyOf(95) },
  cacheRead: { name: "Cache read", colour: greyOf(20) },
  cacheWrite5m: { name: "Cache write, 5 min", colour: greyOf(54) },
  cacheWrite1h: { name: "Cache write, 1 h", colour: greyOf(72) },
};

export const tokenParts = (tokens: Tokens) =>
  TOKEN_CLASSES.map((key) => {
    const [series, value] = [TOKEN_SERIES[key], tokens[key]];
    const share = formatPercent(value / (totalOf(tokens) || 1));
    return { ...series, value, hint: `${series.name}: ${formatTokens(value)} (${share})` };
  });
