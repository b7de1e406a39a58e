import type { CSSProperties } from "react";
import { TOKEN_CLASSES, type Tokens, totalOf } from "../../lib/model";
import { formatPercent, formatTokens } from "../../lib/text/format";

export interface Series {
  name: string;
  colour: string;
}

export function Legend({ series }: { series: Series[] }) {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 overflow-hidden text-xs text-soft">
      {series.map(({ name, colour }) => (
        <li key={name} className="setting" style={{ "--swatch": colour } as CSSProperties}>
          {name}
        </li>
      ))}
    </ul>
  );
}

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
