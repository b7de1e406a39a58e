// The rates of a model that no list knows, from what the client charged for known numbers of tokens.
import { TOKEN_CLASSES, type Tokens, tokensBy } from "../model";
import { sumBy } from "../util";
import { dollarsFor } from "./price-list";

export interface Bill {
  tokens: Tokens;
  dollars: number;
}

/** Small enough to yield to any evidence. It only settles the rates that the bills leave open. */
const PULL_TO_USUAL = 1e-9;
const TOLERANCE = 0.01;

/** Gauss-Jordan elimination. Each row ends in its right-hand side. The matrix is positive definite, so no pivot is 0. */
function solve(rows: number[][]): number[] {
  let reduced = rows;
  for (const column of rows.keys()) {
    const pivotRow = reduced[column] ?? [];
    const unit = pivotRow.map((value) => value / (pivotRow[column] ?? 1));
    reduced = reduced.map((row, index) =>
      index === column ? unit : row.map((value, at) => value - (row[column] ?? 0) * (unit[at] ?? 0)),
    );
  }
  return reduced.map((row) => row.at(-1) ?? 0);
}

/** Least squares on each bill's relative error, for the factor by which each rate differs from its usual one. */
function leastSquares(bills: readonly Bill[], usual: Tokens): Tokens {
  const shares = bills.map(({ tokens, dollars }) => tokensBy((name) => (tokens[name] * usual[name]) / 1e6 / dollars));
  const pull = PULL_TO_USUAL * bills.length;
  const factors = solve(
    TOKEN_CLASSES.map((row) => [
      ...TOKEN_CLASSES.map(
        (column) => sumBy(shares, (share) => share[row] * share[column]) + (row === column ? pull : 0),
      ),
      sumBy(shares, (share) => share[row]) + pull,
    ]),
  );
  return tokensBy((name) => usual[name] * (factors[TOKEN_CLASSES.indexOf(name)] ?? 1));
}

/**
 * Rates that give every bill within 1%. Where there are none, as with a dearer rate for long prompts, the proportions of
 * `like` at the level that gives the bills' sum.
 */
export function fitRates(bills: readonly Bill[], like: Tokens): Tokens {
  const level = sumBy(bills, ({ dollars }) => dollars) / sumBy(bills, ({ tokens }) => dollarsFor(tokens, like));
  const usual = tokensBy((name) => like[name] * level);
  const fitted = leastSquares(bills, usual);
  const isExplained = ({ tokens, dollars }: Bill) => Math.abs(dollarsFor(tokens, fitted) / dollars - 1) <= TOLERANCE;
  return TOKEN_CLASSES.every((name) => fitted[name] > 0) && bills.every(isExplained) ? fitted : usual;
}
