import { formatPercent, formatTokens } from "../../lib/format";
import { TOKEN_CLASSES, type Tokens, totalOf } from "../../lib/usage/tokens";
import type { ListedBar } from "./bar-list";
import type { Series } from "./legend";

// Shades of the accent and a grey, because the other hues belong to model families.
export const TOKEN_SERIES: Record<keyof Tokens, Series> = {
  input: { name: "Uncached input", colour: "var(--color-ink)" },
  output: { name: "Output", colour: "oklch(0.52 0.22 280)" },
  cacheRead: { name: "Cache read", colour: "var(--color-edge)" },
  cacheWrite5m: { name: "Cache write, 5 min", colour: "oklch(0.8 0.1 280)" },
  cacheWrite1h: { name: "Cache write, 1 h", colour: "oklch(0.64 0.07 280)" },
};

export const tokenParts = (tokens: Tokens): ListedBar["parts"] =>
  TOKEN_CLASSES.map((name) => ({
    value: tokens[name],
    colour: TOKEN_SERIES[name].colour,
    hint: `${TOKEN_SERIES[name].name}: ${formatTokens(tokens[name])} (${formatPercent(tokens[name] / (totalOf(tokens) || 1))})`,
  }));
