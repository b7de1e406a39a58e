import type { TableRowFact, VerdictWord } from "./facts";

export interface Rule {
  mergedItems: number;
  windowDays: number;
  /** Merges younger than this do not count yet. */
  minAgeDays: number;
}

/** Dollars per million tokens. */
export interface OwnPrice {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite5m?: number;
  cacheWrite1h?: number;
}

/** What readers apply while they still have the text. A change re-reads the files that still exist. */
export interface Vocabulary {
  /** A regular expression for the team's item ids. */
  itemPattern?: string;
  /** Lower-case phrases, beside the built-in ones. */
  verdictWords: Record<string, VerdictWord>;
}

export interface Config {
  /** The config file, where there is one. */
  file?: string;
  zone?: string;
  /** Lower-case seat names. */
  builders: string[];
  gates: string[];
  vocabulary: Vocabulary;
  table: TableRowFact[];
  /** A lower-case deployment name or ARN to the model id that it stands for. */
  aliases: Record<string, string>;
  prices: Record<string, OwnPrice>;
  rule: Rule;
}

export const DEFAULT_CONFIG: Config = {
  builders: [],
  gates: [],
  vocabulary: { verdictWords: {} },
  table: [],
  aliases: {},
  prices: {},
  rule: { mergedItems: 10, windowDays: 90, minAgeDays: 0 },
};
