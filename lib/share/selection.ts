// Items are shared and forgotten whole. Half of one would look cheaper than it was, or belong to the wrong setting.

import {
  type Decision,
  type Item,
  itemNamed,
  type Launch,
  launchWithKey,
  type Part,
  type Project,
  type Team,
} from "../model";
import { isWithin, type Period } from "../util";
import { type OwnedFact, projectsById } from "./holdings";

export interface Extent {
  covers(project: Project): boolean;
  period: Period | null;
}

function wasAtWork({ at, end, usage }: Part, period: Period | null): boolean {
  // A fork's file opens with copies of responses from before its own start.
  return (
    isWithin(at, period) ||
    isWithin(end, period) ||
    usage.some((one) => one.at >= (at ?? 1) && isWithin(one.at, period))
  );
}

const wasActive = (item: Item, period: Period | null) =>
  [item, ...item.facts, ...item.verdicts].some(({ at }) => isWithin(at, period)) ||
  item.parts.some((launch) => wasAtWork(launch, period));

/** A choice of whole items and launches. */
export class Selection {
  readonly items = new Set<Item>();
  readonly launches = new Set<Launch>();

  constructor(private readonly team: Team) {}

  addItem(item: Item): void {
    this.items.add(item);
    for (const launch of item.parts.flatMap(({ key }) => launchWithKey(this.team, key) ?? []))
      this.launches.add(launch);
  }

  /** Every item and launch with any activity in it. */
  addExtent({ covers, period }: Extent): void {
    for (const item of this.team.items) if (covers(item.project) && wasActive(item, period)) this.addItem(item);
    for (const launch of this.team.launches) {
      if (covers(launch.project) && wasAtWork(launch, period)) this.launches.add(launch);
    }
  }

  holds({ item, launch }: Pick<OwnedFact, "item" | "launch">): boolean {
    return (item !== undefined && this.items.has(item)) || (launch !== undefined && this.launches.has(launch));
  }
}

export type Subject = Pick<OwnedFact, "project" | "item" | "launch">;

/** What each decision is about. */
export function subjectFinder(team: Team): (decision: Decision) => Subject {
  const projects = projectsById(team);
  const launches = new Map(team.launches.map((launch) => [launch.key, launch]));
  return (decision) => {
    const project = projects.get(decision.project);
    if (decision.kind === "link") return { project, item: undefined, launch: launches.get(decision.launch) };
    return { project, item: itemNamed(team, project, decision.item), launch: undefined };
  };
}
