// How figures read, on a page, in the terminal and in an export. Intl is avoided: loading it costs a command 20 ms.
import type { Setting } from "../model";

export const UNMEASURED = "–";

const withCommas = (digits: string) => digits.replace(/\B(?=(\d{3})+$)/g, ",");

export const formatCount = (count: number | null): string =>
  count === null ? UNMEASURED : withCommas(String(Math.round(count)));

/** 950, 12.3K, 1.2M. */
export function formatTokens(tokens: number | null): string {
  if (tokens === null) return UNMEASURED;
  const step = [999.5, 999.5e3, 999.5e6, 999.5e9].filter((limit) => Math.abs(tokens) >= limit).length;
  const scaled = tokens / 1000 ** step;
  return `${scaled.toFixed(step === 0 || Math.abs(scaled) >= 99.95 ? 0 : 1)}${["", "K", "M", "B", "T"][step]}`;
}

export function formatDollars(dollars: number | null): string {
  if (dollars === null) return UNMEASURED;
  if (dollars < 0) return `−${formatDollars(-dollars)}`;
  if (dollars > 0 && dollars < 0.005) return "<$0.01";
  return `$${dollars >= 99.995 ? formatCount(dollars) : dollars.toFixed(2)}`;
}

export const formatMean = (mean: number | null): string => (mean === null ? UNMEASURED : mean.toFixed(2));

export const formatPercent = (share: number | null, digits = 0): string =>
  share === null ? UNMEASURED : `${(share * 100).toFixed(digits)}%`;

export const formatModel = (model: string | null): string => model?.replace(/^claude-/, "") ?? "unknown model";

export const formatSetting = ({ model, effort }: Setting): string =>
  effort ? `${formatModel(model)} ${effort}` : formatModel(model);

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;
