/** Five disjoint classes. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
}

export const TOKEN_CLASSES = ["input", "output", "cacheRead", "cacheWrite5m", "cacheWrite1h"] as const;

export const noTokens = (): Tokens => ({ input: 0, output: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 });

export const tokensBy = (amountOf: (name: keyof Tokens) => number): Tokens => ({
  input: amountOf("input"),
  output: amountOf("output"),
  cacheRead: amountOf("cacheRead"),
  cacheWrite5m: amountOf("cacheWrite5m"),
  cacheWrite1h: amountOf("cacheWrite1h"),
});

/** No class goes below zero. */
export const tokensLess = (tokens: Tokens, taken: Tokens): Tokens =>
  tokensBy((name) => Math.max(0, tokens[name] - taken[name]));

export function addTokens(sum: Tokens, more: Tokens): Tokens {
  sum.input += more.input;
  sum.output += more.output;
  sum.cacheRead += more.cacheRead;
  sum.cacheWrite5m += more.cacheWrite5m;
  sum.cacheWrite1h += more.cacheWrite1h;
  return sum;
}

/** What the model was given to read. */
export const contextOf = (tokens: Tokens): number =>
  tokens.input + tokens.cacheRead + tokens.cacheWrite5m + tokens.cacheWrite1h;

export const totalOf = (tokens: Tokens): number => contextOf(tokens) + tokens.output;

/** The sum of what was measured, and null where nothing was. */
export function sumTokens<Value>(values: Iterable<Value>, tokensOf: (value: Value) => Tokens | null): Tokens | null {
  let sum: Tokens | null = null;
  for (const value of values) {
    const tokens = tokensOf(value);
    if (tokens) sum = addTokens(sum ?? noTokens(), tokens);
  }
  return sum;
}
