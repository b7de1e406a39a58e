import type { Setting } from "../../lib/model";
import { effortRank, familyOf } from "../../lib/model";

const HUES: Record<string, number> = {
  haiku: 160,
  sonnet: 225,
  opus: 295,
  fable: 50,
  luna: 190,
  terra: 125,
  sol: 85,
  astra: 355,
};

/** A family keeps its hue everywhere, and a higher effort is a darker shade. A model with no rank is grey. */
export function colourOf({ model, effort }: Setting): string {
  const hue = HUES[familyOf(model)?.name ?? ""];
  const shade = Math.max(1, Math.min((effortRank(effort) ?? 3.5) - 1, 5.5));
  return `oklch(calc(var(--shade) + ${shade} * var(--shade-step)) ${hue ? `0.14 ${hue}` : "0.02 270"})`;
}
