// What each family word means today. It moves with the client, so the records know better than any table.

import {
  byStart,
  type CurrentModels,
  familyOf,
  type ProjectRecords,
  RELEASED_MODELS,
  type RecordedLaunch,
  versionOf,
  versionOfAlias,
} from "../../model";
import { findFirst } from "../../util";

interface ProjectLaunches {
  readonly records: ProjectRecords;
  readonly launches: readonly RecordedLaunch[];
}

/** The model that its call named, else the one in its seat's row at the time. */
function namedModel({ asked, seat, at }: RecordedLaunch, { tables }: ProjectRecords): string | undefined {
  if (asked.model) return asked.model;
  const inForce = tables.filter((table) => (table.at ?? 0) <= (at ?? 0)).reverse();
  return findFirst(inForce, ({ rows }) => rows.find((row) => row.seat === seat))?.model?.toLowerCase();
}

/** The version that each word last launched, unless a newer one has run since without being pinned. */
export function findCurrentModels(projects: readonly ProjectLaunches[]): CurrentModels {
  const current = new Map(Object.entries(RELEASED_MODELS));
  const launches = projects.flatMap(({ records, launches }) => launches.map((launch) => ({ launch, records })));
  for (const { launch, records } of launches.sort((a, b) => byStart(a.launch, b.launch))) {
    const { model, mixed } = launch;
    if (!model || mixed || model === current.get(familyOf(model)?.name ?? "")) continue;
    const version = versionOf(model);
    const known = version && versionOf(current.get(version.family) ?? null);
    if (!version || !known) continue;
    const named = namedModel(launch, records);
    const isPinned = versionOfAlias(version.family, { currentModels: RELEASED_MODELS }) && named === model;
    if (named === version.family || (version.order > known.order && !isPinned)) current.set(version.family, model);
  }
  return Object.fromEntries(current);
}
