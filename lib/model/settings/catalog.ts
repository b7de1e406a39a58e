// What is known of each model, as of January 2027. A model that is not here still works: see `versions.ts`.

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"] as const;
type Effort = (typeof EFFORTS)[number];
/** A valid effort that is neither above nor below any other. */
const PERSISTENT = "persistent";

export const isKnownEffort = (effort: string): boolean => [...EFFORTS, PERSISTENT].includes(effort);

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
const upToUltra = { efforts: range("low", "ultra") };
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
  ["claude-sonnet-5-6", upToMax],
  ["claude-opus-5-6", upToMax],
  ["claude-fable-5-2", upToMax],
  ["claude-haiku-4-5", { efforts: [] }],
  ["claude-sonnet-4-5", { efforts: [] }],
  ["gpt-5.5", { efforts: ["none", ...range("low", "xhigh")] }],
  ["gpt-5.6-luna", upToMax],
  ["gpt-6-luna", upToMax],
  ["gpt-5.6-terra", upToUltra],
  ["gpt-6.1-terra", upToUltra],
  ["gpt-5.6-sol", upToUltra],
  ["gpt-6-sol", upToUltra],
  ["gpt-6.1-sol", upToUltra],
  ["gpt-6.2-sol", upToUltra],
  ["gpt-6-astra", upToUltra],
  ["gpt-6.2-astra", upToUltra],
  ["gpt-6.3-astra", { efforts: [...upToUltra.efforts, PERSISTENT] }],
  ["grok-4.5", { efforts: range("low", "high") }],
  ["grok-4.6", { efforts: range("low", "xhigh") }],
]);

export const KNOWN_MODELS: readonly string[] = [...DETAILS.keys()];

/** Of this very version. Only these can show that an effort was refused. */
export const detailsOf = (model: string | null): ModelDetails | undefined => (model ? DETAILS.get(model) : undefined);

export const acceptsNoEffort = (model: string | null): boolean => detailsOf(model)?.efforts.length === 0;

/** By family word, the version to name in a new setting. For Claude, that is the one which the word launches. */
export type CurrentModels = Readonly<Record<string, string>>;

/** They hold until a team's own records show otherwise. */
export const RELEASED_MODELS: CurrentModels = {
  haiku: "claude-haiku-5-5",
  sonnet: "claude-sonnet-5-6",
  opus: "claude-opus-5-6",
  fable: "claude-fable-5-2",
  luna: "gpt-6-luna",
  terra: "gpt-6.1-terra",
  sol: "gpt-6.2-sol",
  astra: "gpt-6.3-astra",
};
