// What `forget` leaves behind. It names things only by their hashes.

import type { Item, Project, Team } from "../model";
import { hashOf, type Period } from "../util";
import { type Extent, Selection } from "./selection";

export interface Tombstone {
  /** Every id that the project went by. Null: all projects. */
  project: number[] | null;
  /** Null: all time, to come as well. */
  period: Period | null;
  /** The items and launches that went, so that a record of one from outside the period cannot bring half of it back. */
  work: number[];
}

export const itemHash = (projectId: string, itemId: string): number => hashOf(`${projectId} ${itemId.toLowerCase()}`);

export const coversIds = ({ project }: Tombstone, ids: readonly string[]): boolean =>
  project === null || ids.some((id) => project.includes(hashOf(id)));

export const extentOf = (tombstone: Tombstone): Extent => ({
  covers: ({ aliases }) => coversIds(tombstone, aliases),
  period: tombstone.period,
});

/** A period never reaches past `now`, or "since Monday" would swallow all work to come. */
export function makeTombstone(
  team: Team,
  { project, period }: { project?: Project; period: Period | null },
  now: number,
): Tombstone {
  const tombstone: Tombstone = {
    project: project?.aliases.map(hashOf) ?? null,
    period: period && { from: Math.max(period.from, 0), to: Math.min(period.to, now + 1) },
    work: [],
  };
  const work = new Selection(team);
  work.addExtent(extentOf(tombstone));
  const hashesOf = ({ id, project: { id: own, origins } }: Item) =>
    [...new Set([own, ...origins])].map((name) => itemHash(name, id));
  return {
    ...tombstone,
    work: [...[...work.items].flatMap(hashesOf), ...[...work.launches].map(({ key }) => hashOf(key))],
  };
}
