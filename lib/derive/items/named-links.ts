// The links that name an item outright, in the order in which they hold.

import { type Config, type Correction, findMarker, type LinkKind, type Report, type SeatedLaunch } from "../../model";
import { findPatternedId } from "../../text/fields";
import { findFirst, folderName, unique } from "../../util";
import { type Attested, itemInLedger } from "./attested";
import { isWorkBranch } from "./branches";
import type { Catalog, Entry } from "./catalog";

/** A correction may link to no item. */
export interface Link {
  item: Entry | null;
  by: LinkKind;
}

export interface Linking {
  catalog: Catalog;
  config: Config;
  /** By launch key: the steward's latest correction of the whole launch, and those of its parts since. */
  corrections: Map<string, Correction>;
  partCorrections: Map<string, Correction[]>;
  /** The ledger's verdicts that each launch gave, by launch key. */
  attested: Attested;
  sessions: Map<string | null, SeatedLaunch>;
}

export const linkTo = (item: Entry | undefined, by: LinkKind): Link | undefined => item && { item, by };

/** An ambiguous marker creates an item only in a launch of its own framework. */
export const createsItem = ({ marker }: Report, launch: SeatedLaunch, config: Config): boolean =>
  !findMarker(config.vocabulary, marker)?.isAmbiguous ||
  config.frameworks.some(({ dialect, claims }) => dialect?.marker?.name === marker && claims?.(launch));

function findMarkedItem(launch: SeatedLaunch, { catalog, sessions, config }: Linking): Entry | undefined {
  const texts: Report[] = [launch.brief, ...launch.runs.flatMap(({ report }) => report ?? [])];
  const marked = findFirst(texts, (text) =>
    text.item && createsItem(text, launch, config) ? catalog.item(text.item) : catalog.get(text.item),
  );
  if (marked) return marked;
  const { id, branch } = launch.framework.links?.findItem?.(launch, sessions.get(launch.sessionId)) ?? {};
  if (!isWorkBranch(branch, catalog.project)) return catalog.get(id);
  const item = catalog.item(branch);
  if (!item.branches.length) item.branches.push(branch);
  return item;
}

export function findNamedLink(launch: SeatedLaunch, linking: Linking): Link | undefined {
  const { catalog, corrections, attested } = linking;
  const corrected = corrections.get(launch.key);
  if (corrected) return { item: corrected.item === null ? null : catalog.item(corrected.item), by: "correction" };
  const inReport = () => findFirst(launch.runs, ({ report }) => (report?.marker ? null : report?.item));
  const link = (id: string | undefined, by: LinkKind) => (id ? linkTo(catalog.item(id), by) : undefined);
  return (
    link(itemInLedger(launch), "ledger") ??
    link(attested.get(launch.key)?.[0]?.item, "verdict") ??
    link(launch.brief.marker ? undefined : launch.brief.item, "brief") ??
    link(inReport(), "report") ??
    linkTo(findMarkedItem(launch, linking), "marker")
  );
}

/** The last part of a task path in both its readings: `_` stands for `-`. */
export function taskNames(launch: SeatedLaunch): string[] {
  const path = findFirst(
    launch.sightings,
    ({ fact }) => fact.task ?? (fact.agent?.startsWith("/") ? fact.agent : null),
  );
  return path ? [folderName(path).replaceAll("_", "-"), folderName(path)] : [];
}

export const launchTitles = (launch: SeatedLaunch): string[] =>
  launch.description ? unique([launch.description, ...taskNames(launch)]) : taskNames(launch);

export function findDescribedLink(launch: SeatedLaunch, { catalog, config }: Linking): Link | undefined {
  const titles = launchTitles(launch);
  const id = findFirst(titles, (title) => findPatternedId(title, config.words.itemPattern));
  return linkTo(id ? catalog.item(id) : catalog.namedIn(titles.join("\n")), "description");
}
