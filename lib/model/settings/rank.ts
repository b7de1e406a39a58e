import { getOrCreate } from "../../util";
import { acceptsNoEffort, EFFORTS, FAMILIES } from "./catalog";
import type { Setting } from "./setting";

export interface Family {
  vendor: string;
  name: string;
  rank: number;
}

const BY_WORD = new Map<string, Family>(
  Object.entries(FAMILIES).flatMap(([vendor, names]) => names.map((name, rank) => [name, { vendor, name, rank }])),
);
const known = new Map<string, Family | null>();

/** Of a normalised id or an alias. Null where the model has no known rank. */
export function familyOf(model: string | null): Family | null {
  if (model === null) return null;
  return getOrCreate(known, model, () => {
    const words = model.replace("mythos", "fable").split("-");
    if (words.length > 1 && words[0] !== "claude" && words[0] !== "gpt") return null;
    return words.map((word) => BY_WORD.get(word)).find(Boolean) ?? null;
  });
}

export const isAlias = (model: string | null): boolean => model !== null && BY_WORD.has(model);

/** An alias stands for every version of its family. */
export const isModelOf = (model: string | null, named: string | null): boolean =>
  model !== null && (model === named || (isAlias(named) && familyOf(model) === familyOf(named)));

export function effortRank(effort: string | null): number | null {
  const rank = (EFFORTS as readonly (string | null)[]).indexOf(effort);
  return rank < 0 ? null : rank;
}

/** A lower family at any effort, or the same family at a lower effort. */
export function isLower(setting: Setting, than: Setting): boolean {
  const [family, otherFamily] = [familyOf(setting.model), familyOf(than.model)];
  if (!family || !otherFamily || family.vendor !== otherFamily.vendor) return false;
  if (family.rank !== otherFamily.rank) return family.rank < otherFamily.rank;
  const [effort, otherEffort] = [effortRank(setting.effort), effortRank(than.effort)];
  return effort !== null && otherEffort !== null && effort < otherEffort;
}

/** On a model that accepts no effort, having none is a measurement. */
export const isMeasured = ({ model, effort }: Setting): boolean =>
  model !== null && (effort !== null || acceptsNoEffort(model));
