// The links that name an item outright, in the order in which they hold.

import { labelOf, phaseIdOf } from "../../../adapters/frameworks/anti-hall/labels";
import type { Decision, Mentions, VerdictFact } from "../../model/facts";
import type { Item, Launch, LinkKind } from "../../model/team";
import { patternedIdIn } from "../../text/fields";
import { firstOf, unique } from "../../util/collections";
import { folderName } from "../../util/paths";
import { isWorkBranch } from "./branch-names";
import type { Catalog } from "./catalog";

export type Link = { item: Item | null; by: LinkKind } | undefined;

export interface Linking {
  catalog: Catalog;
  /** The steward's latest correction, by launch key. */
  corrections: Map<string, Extract<Decision, { kind: "link" }>>;
  /** The ledger's verdicts that each launch gave. */
  attested: Map<Launch | undefined, VerdictFact[]>;
  sessions: Map<string | null, Launch>;
  /** The user's own pattern for item ids. */
  itemPattern: string | undefined;
}

export const linkTo = (item: Item | undefined, by: LinkKind): Link => item && { item, by };

/** `task_id` is a common key, so outside Harness it only links to a task that exists. */
export function itemNamedBy(
  named: Mentions & { item?: string; marker?: string },
  launch: Launch,
  catalog: Catalog,
): Item | undefined {
  if (!named.item) return undefined;
  const creates = named.marker !== "task" || launch.type?.startsWith("claude-code-harness:");
  return creates ? catalog.item(named.item) : catalog.get(named.item);
}

function markedItem(launch: Launch, { catalog, sessions }: Linking): Item | undefined {
  const reports = launch.runs.flatMap(({ report }) => report ?? []);
  const marked = firstOf([launch.brief, ...reports], (named) => itemNamedBy(named, launch, catalog));
  const label = labelOf(launch);
  // A gate that was run by hand has no label.
  if (marked || !(label || (launch.framework === "anti-hall" && launch.role === "gate"))) return marked;
  if (label?.phase) return catalog.get(phaseIdOf(launch, label.phase, sessions.get(launch.sessionId)));
  const branch = launch.brief.branch ?? firstOf(reports, (report) => report.branch);
  if (!isWorkBranch(branch, catalog.project)) return undefined;
  const item = catalog.item(branch);
  if (!item.branches.length) item.branches.push(branch);
  return item;
}

export const itemInLedger = (launch: Launch): string | undefined =>
  firstOf(launch.sightings, ({ fact }) => (fact.via === "ledger" ? fact.brief?.item : null));

export function namedLink(launch: Launch, linking: Linking): Link {
  const { catalog, corrections, attested } = linking;
  const corrected = corrections.get(launch.key);
  if (corrected) return { item: corrected.item === null ? null : catalog.item(corrected.item), by: "correction" };
  const inReport = () => firstOf(launch.runs, ({ report }) => (report?.marker ? null : report?.item));
  const link = (id: string | undefined, by: LinkKind) => (id ? linkTo(catalog.item(id), by) : undefined);
  return (
    link(itemInLedger(launch), "ledger") ??
    link(attested.get(launch)?.[0]?.item, "verdict") ??
    link(launch.brief.marker ? undefined : launch.brief.item, "brief") ??
    link(inReport(), "report") ??
    linkTo(markedItem(launch, linking), "marker")
  );
}

/** A Codex task name in both its readings: `_` stands for `-`. */
export function taskNamesOf(launch: Launch): string[] {
  const path = firstOf(launch.sightings, ({ fact }) => fact.task ?? (fact.agent?.startsWith("/") ? fact.agent : null));
  return path ? [folderName(path).replaceAll("_", "-"), folderName(path)] : [];
}

export const titlesOf = (launch: Launch): string[] =>
  launch.description ? unique([launch.description, ...taskNamesOf(launch)]) : taskNamesOf(launch);

export function describedLink(launch: Launch, { catalog, itemPattern }: Linking): Link {
  const titles = titlesOf(launch);
  const id = firstOf(titles, (title) => patternedIdIn(title, itemPattern));
  return linkTo(id ? catalog.item(id) : catalog.namedIn(titles.join("\n")), "description");
}
