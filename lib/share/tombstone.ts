// What `forget` leaves behind. It names things only by their hashes.

import { type Item, joinSpans, type Launch, type Project, type Span, type Team } from "../model";
import { hashOf, type Period, unique } from "../util";
import { type Extent, Selection } from "./selection";

export interface Tombstone {
  /** Every id that the project went by. Null: all projects. */
  project: number[] | null;
  /** Null: all time, to come as well. */
  period: Period | null;
  /** The items, launches and commits that went, so that a record of one from outside the period cannot bring half of it back. */
  work: number[];
  /** The parts that went of launches that hold others, or may go on to. */
  parts?: (Span & { launch: number })[];
}

export const itemHash = (projectId: string, itemId: string): number => hashOf(`${projectId} ${itemId.toLowerCase()}`);

export const commitsOf = ({ made, merge }: Item): string[] =>
  [...made.map(({ commit }) => commit), ...(merge?.commits ?? [])].map(({ sha }) => sha);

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
  // A session can be taken up again for another item, which is not to be forgotten with this one.
  const goesWhole = (launch: Launch) => !period || (work.holdsAll(launch) && (!launch.isSession || launch.at === null));
  const [items, launches] = [[...work.items], [...work.launches]];
  const names = [
    ...launches.filter(goesWhole).map(({ key }) => key),
    ...(period ? unique(items.flatMap(commitsOf)) : []),
  ];
  return {
    ...tombstone,
    work: [...items.flatMap(hashesOf), ...names.map(hashOf)],
    parts: launches
      .filter((launch) => !goesWhole(launch))
      .flatMap((launch) =>
        joinSpans(work.spansOf(launch, { chosen: true })).map((span) => ({ launch: hashOf(launch.key), ...span })),
      ),
  };
}
