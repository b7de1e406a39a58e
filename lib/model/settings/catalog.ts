// What is known of each model, as of December 2026. A model that is not here still works: it only lacks these details.
import type { Setting } from "./setting";

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"] as const;
type Effort = (typeof EFFORTS)[number];

/** Lowest first. Vendors are never ranked against each other. */
export const FAMILIES = {
  anthropic: ["haiku", "sonnet", "opus", "fable"],
  openai: ["luna", "terra", "sol", "astra"],
} as const;

export interface ModelDetails {
  efforts: readonly string[];
  /** Claude Code's own estimate of cost by effort, with high as 1. It holds within one model, and is no evidence. */
  costIndex?: Readonly<Record<string, number>>;
}

const range = (low: Effort, high: Effort) => EFFORTS.slice(EFFORTS.indexOf(low), EFFORTS.indexOf(high) + 1);
const upToMax = { efforts: range("low", "max") };
const indexed = (low: number, medium: number, xhigh: number, max: number): ModelDetails => ({
  ...upToMax,
  costIndex: { low, medium, high: 1, xhigh, max },
});

const DETAILS = new Map<string, ModelDetails>([
  ["claude-sonnet-4-6", { efforts: ["low", "medium", "high", "max"] }],
  ["claude-opus-4-6", { efforts: ["low", "medium", "high", "max"] }],
  ["claude-haiku-5-5", indexed(0.38, 0.52, 2.03, 4.34)],
  ["claude-sonnet-5", indexed(0.47, 0.74, 2.41, 5.59)],
  ["claude-sonnet-5-5", indexed(0.49, 0.54, 1.87, 5.5)],
  ["claude-opus-4-7", upToMax],
  ["claude-opus-4-8", indexed(0.72, 0.9, 1.65, 1.88)],
  ["claude-opus-5", indexed(0.67, 0.76, 1.6, 1.7)],
  ["claude-opus-5-5", indexed(0.48, 0.66, 1.66, 3.44)],
  ["claude-fable-5", indexed(0.6, 0.77, 1.74, 1.91)],
  ["claude-fable-5-1", indexed(0.75, 0.86, 1.38, 1.74)],
  ["claude-mythos-5-1", indexed(0.75, 0.86, 1.38, 1.74)],
  ["claude-fable-5-2", upToMax],
  ["claude-haiku-4-5", { efforts: [] }],
  ["claude-sonnet-4-5", { efforts: [] }],
  ["gpt-5.5", { efforts: ["none", ...range("low", "xhigh")] }],
  ["gpt-6-luna", upToMax],
  ["gpt-6-astra", { efforts: range("low", "ultra") }],
  ["gpt-6.1-sol", { efforts: range("low", "ultra") }],
  ["grok-4.5", { efforts: range("low", "high") }],
  ["grok-4.6", { efforts: range("low", "xhigh") }],
]);

export const detailsOf = (model: string | null): ModelDetails | undefined => (model ? DETAILS.get(model) : undefined);

export const acceptsNoEffort = (model: string | null): boolean => detailsOf(model)?.efforts.length === 0;

/** The version that each family word stands for. */
export const CURRENT_MODELS: Readonly<Record<string, string>> = {
  haiku: "claude-haiku-5-5",
  sonnet: "claude-sonnet-5-5",
  opus: "claude-opus-5-5",
  fable: "claude-fable-5-1",
  luna: "gpt-6-luna",
  terra: "gpt-6.1-terra",
  sol: "gpt-6.1-sol",
  astra: "gpt-6-astra",
};

/** Only Claude's family words can be launched by that name. */
export function withModelId({ model, effort }: Setting): Setting {
  const word = FAMILIES.anthropic.find((family) => family === model);
  return { model: (word && CURRENT_MODELS[word]) ?? model, effort };
}

/** A family word only where it launches this very version. */
export const wordFor = (model: string): string =>
  FAMILIES.anthropic.find((word) => CURRENT_MODELS[word] === model) ?? model;
