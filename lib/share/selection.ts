// Items are shared and forgotten whole. Half of one would look cheaper than it was, or belong to the wrong setting.
// A launch that also did other items is cut between its parts.

import {
  type Correction,
  type Decision,
  type Item,
  itemNamed,
  type Launch,
  launchWithKey,
  type Part,
  type Project,
  type Span,
  spanOfPart,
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

/** A choice of whole items, and of parts that have no item. */
export class Selection {
  readonly items = new Set<Item>();
  readonly parts = new Set<Part>();
  /** Those with any chosen part. */
  readonly launches = new Set<Launch>();

  constructor(private readonly team: Team) {}

  addItem(item: Item): void {
    if (this.items.has(item)) return;
    this.items.add(item);
    for (const part of item.parts) this.addPart(part);
  }

  addPart(part: Part): void {
    const launch = launchWithKey(this.team, part.key);
    if (!launch || this.parts.has(part)) return;
    this.parts.add(part);
    this.launches.add(launch);
    // Only their times can tell parts apart in the records.
    if (launch.parts.every(({ at }) => at !== null)) return;
    for (const other of launch.parts) {
      const item = itemNamed(this.team, other.project, other.itemId);
      if (item) this.addItem(item);
      else this.addPart(other);
    }
  }

  /** Every item and part with any activity in it. */
  addExtent({ covers, period }: Extent): void {
    for (const item of this.team.items) if (covers(item.project) && wasActive(item, period)) this.addItem(item);
    for (const part of this.team.parts) if (covers(part.project) && wasAtWork(part, period)) this.addPart(part);
  }

  holdsAll(launch: Launch): boolean {
    return launch.parts.every((part) => this.parts.has(part));
  }

  /** The times of a launch's chosen parts, or of its others. The first part's reach back to whatever has no time. */
  spansOf(launch: Launch, { chosen }: { chosen: boolean }): Span[] {
    return launch.parts.flatMap((part, index) => {
      const span = this.parts.has(part) === chosen && spanOfPart(launch, part);
      return span ? { from: index && span.from, to: span.to } : [];
    });
  }

  /** Any of it, where it is a launch. */
  holds({ item, launch }: Pick<OwnedFact, "item" | "launch">): boolean {
    return (item !== undefined && this.items.has(item)) || (launch !== undefined && this.launches.has(launch));
  }
}

/** The parts whose link a correction speaks of. */
export const partsUnder = ({ parts }: Launch, { part: span }: Correction): readonly Part[] =>
  span ? parts.filter(({ at, end }) => at !== null && at <= span.to && (end ?? at) >= span.from) : parts;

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
