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

/** The efforts that may be proposed for a model: its own, else those of the latest version before it. */
export function effortsOf(model: string | null): readonly string[] | undefined {
  const [own, version] = [detailsOf(model)?.efforts, versionOf(model)];
  if (own || !version) return own;
  const earlier = KNOWN_MODELS.filter((known) => {
    const other = versionOf(known);
    return other?.family === version.family && other.order < version.order && !acceptsNoEffort(known);
  });
  return detailsOf(maxBy(earlier, (known) => versionOf(known)?.order ?? 0) ?? null)?.efforts;
}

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
