// Versions within a family, so that a model which is newer than the catalog needs no release.

import { findFirst, maxBy } from "../../util";
import { acceptsNoEffort, type CurrentModels, detailsOf, FAMILIES, KNOWN_MODELS } from "./catalog";
import type { Setting } from "./setting";

export interface Version {
  family: string;
  /** Higher is newer. */
  order: number;
}

const VERSIONED = [
  /^claude-(?<family>[a-z]+)-(?<major>\d+)(?:-(?<minor>\d{1,3}))?$/,
  /^gpt-(?<major>\d+)(?:\.(?<minor>\d{1,3}))?-(?<family>[a-z]+)$/,
  /^(?<family>grok)-(?<major>\d+)(?:\.(?<minor>\d))?$/,
];

/** Of a normalised id. Undefined for an alias, and for an id of any other form. */
export function versionOf(model: string | null): Version | undefined {
  const { family, major, minor = 0 } = findFirst(VERSIONED, (pattern) => pattern.exec(model ?? ""))?.groups ?? {};
  return family ? { family, order: Number(major) * 1000 + Number(minor) } : undefined;
}

function latestBefore(model: string | null, test: (known: string) => boolean): string | null {
  const version = versionOf(model);
  const earlier = KNOWN_MODELS.filter((known) => {
    const other = versionOf(known);
    return version && other?.family === version.family && other.order < version.order && test(known);
  });
  return maxBy(earlier, (known) => versionOf(known)?.order ?? 0) ?? null;
}

/** The efforts that may be proposed for a model: its own, else those of the latest version before it. */
export const effortsOf = (model: string | null): readonly string[] | undefined =>
  (detailsOf(model) ?? detailsOf(latestBefore(model, (known) => !acceptsNoEffort(known))))?.efforts;

const hasCostIndex = (model: string | null) => detailsOf(model)?.costIndex !== undefined;

/** Whose cost index estimates a model's efforts: its own, else that of the latest version before it with one. */
export const indexedVersionOf = (model: string | null): string | null =>
  hasCostIndex(model) ? model : latestBefore(model, hasCostIndex);

/** A project is one. */
interface Place {
  readonly currentModels: CurrentModels;
}

/** The version that an alias last launched for this team. Only Claude's family words can be launched by that name. */
export function versionOfAlias(alias: string | null, { currentModels }: Place): string | undefined {
  const word = FAMILIES.anthropic.find((family) => family === alias);
  return word && currentModels[word];
}

export const withModelId = ({ model, effort }: Setting, place: Place): Setting => ({
  model: versionOfAlias(model, place) ?? model,
  effort,
});

/** A family word only where it launches this very version. */
export const wordFor = (model: string, place: Place): string =>
  FAMILIES.anthropic.find((word) => versionOfAlias(word, place) === model) ?? model;
