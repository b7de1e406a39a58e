import { getOrCreate } from "../util";
import type { Config } from "./config";
import type { Root, Source } from "./evidence";
import type { Escape, Item } from "./item";
import type { Launch, Part } from "./launch";
import type { Project } from "./project";
import type { Trial } from "./trial";
import type { PriceList } from "./usage/bands";

/** Our cost beside the client's own, over the sessions for which both are known. */
export interface ClientTotal {
  readonly sessions: number;
  readonly clientCost: number;
  readonly cost: number;
}

/** What `deriveTeam` makes of the evidence. Every figure on a page, in the terminal or in an export starts here. */
export interface Team {
  readonly config: Config;
  readonly machine: string;
  readonly prices: PriceList;
  readonly clientTotal: ClientTotal | null;
  readonly roots: readonly Root[];
  readonly sources: readonly Source[];
  readonly projects: readonly Project[];
  /** In order of their start. */
  readonly launches: readonly Launch[];
  readonly parts: readonly Part[];
  readonly items: readonly Item[];
  /** Those of this machine's trial file, oldest first. `withTrials` adds them. */
  readonly trials: readonly Trial[];
  /** The latest recorded activity. */
  readonly latestAt: number | null;
}

const itemIndexes = new WeakMap<Team, Map<string, Item>>();
const itemKey = (project: Project, id: string) => `${project.id} ${id.toLowerCase()}`;

/** Ids are compared without case. */
export function itemNamed(team: Team, project: Project | undefined, id: string | null | undefined): Item | undefined {
  const index = getOrCreate(
    itemIndexes,
    team,
    () => new Map(team.items.map((one) => [itemKey(one.project, one.id), one])),
  );
  return project && id ? index.get(itemKey(project, id)) : undefined;
}

/** The fix tasks and follow-ups that show the item's escapes. */
export const laterItems = (team: Team, { project }: Item, escapes: readonly Escape[]): Item[] =>
  escapes.flatMap(({ laterItemId }) => itemNamed(team, project, laterItemId) ?? []);

const launchIndexes = new WeakMap<Team, Map<string, Launch>>();

export const launchWithKey = (team: Team, key: string): Launch | undefined =>
  getOrCreate(launchIndexes, team, () => new Map(team.launches.map((launch) => [launch.key, launch]))).get(key);
