// Links each launch of one project by the first rule that holds, and creates the items that links name.

import {
  byStart,
  type Config,
  type Decision,
  type Launch,
  type LinkedItem,
  type Project,
  type RecordedLaunch,
  type SeatedLaunch,
} from "../../model";
import { findPatternedId } from "../../text/fields";
import { findMentions } from "../../text/mentions";
import { groupBy } from "../../util";
import { type Attested, matchAttested } from "./attested";
import { Branches, findBranch } from "./branches";
import { Catalog } from "./catalog";
import { itemDescriber } from "./describe";
import {
  findDescribedLink,
  findNamedLink,
  type Link,
  type Linking,
  launchTitles,
  linkTo,
  taskNames,
} from "./named-links";

export interface Linked {
  readonly launches: readonly Launch[];
  /** With those that a link named and no launch turned out to work on. */
  readonly items: readonly LinkedItem[];
  readonly attested: Attested;
}

/** By launch key. */
type Links = Map<string, Link>;

const isSession = (launch: RecordedLaunch) => launch.seat === "session";
const mayBuild = (launch: SeatedLaunch) =>
  launch.role === "builder" || (isSession(launch) && !launch.framework.seats?.sessionsOnlyDirect);

/** The branches and pull requests of the items that are known so far, and then of builders that have no item. */
function collectBranches(launches: readonly SeatedLaunch[], links: Links, { catalog, config }: Linking): Branches {
  const branches = new Branches(catalog, config.vocabulary);
  const itemOf = (launch: SeatedLaunch) => links.get(launch.key)?.item;
  for (const item of catalog.items) {
    for (const branch of item.branches) branches.add(item, branch);
    for (const pr of item.facts.flatMap(({ prs }) => prs ?? [])) branches.addPullRequest(item, pr);
  }
  for (const launch of launches) {
    const item = itemOf(launch);
    if (!item) continue;
    const worked = launch.role === "builder" || item.facts[0]?.via === "phase" ? findBranch(launch) : undefined;
    const conventional = launch.project.frameworks.map((framework) => framework.links?.findBranch?.(launch));
    for (const branch of [worked, ...conventional]) if (branch) branches.add(item, branch);
  }
  // A session may also mend another item's branch, so it only takes one that has no item yet.
  for (const session of launches.filter((launch) => isSession(launch) && mayBuild(launch))) {
    const [item, branch] = [itemOf(session), findBranch(session)];
    if (item && branch) branches.claim(branch, item.id);
  }
  for (const launch of launches) {
    const branch = !links.has(launch.key) && launch.seat !== "overhead" && mayBuild(launch) && findBranch(launch);
    if (branch) branches.claim(branch, findPatternedId(branch, config.words.itemPattern) ?? branch);
  }
  branches.addOpened(launches, itemOf);
  branches.addMerged();
  return branches;
}

const hasBegun = (launch: SeatedLaunch, branch: string | undefined) =>
  launch.work.some((one) => (one.did === "open-pr" || one.did === "create-branch") && one.branch === branch);

/** A builder that made a branch or a pull request of its own works on that, whichever earlier work its brief refers to. */
function findBranchLink(launch: SeatedLaunch, branches: Branches, { catalog }: Linking): Link | undefined {
  const branch = findBranch(launch);
  const byBranch = linkTo(branches.ownerOf(branch), "branch");
  if (isSession(launch)) return mayBuild(launch) ? byBranch : undefined;
  if (byBranch && launch.role === "builder" && hasBegun(launch, branch)) return byBranch;
  const titles = launchTitles(launch).map((title) => findMentions(title, { everyWord: true }));
  const reviewed = { prs: launch.runs.flatMap(({ report }) => report?.pr?.number ?? []) };
  return (
    linkTo(branches.mentionedIn(titles) ?? branches.mentionedIn([...titles, launch.brief, reviewed]), "mention") ??
    (launch.role === "builder" ? byBranch : undefined) ??
    // The items that are branches were not known yet when task names were first tried.
    linkTo(catalog.namedIn(taskNames(launch).join("\n")), "description") ??
    byBranch
  );
}

function findLinks(launches: readonly SeatedLaunch[], linking: Linking): { links: Links; branches: Branches } {
  const links: Links = new Map();
  const linkTheRest = (find: (launch: SeatedLaunch) => Link | undefined) => {
    for (const launch of launches) {
      const link = links.has(launch.key) || launch.seat === "overhead" ? undefined : find(launch);
      if (link) links.set(launch.key, link);
    }
  };
  const findParentLink = ({ parent }: SeatedLaunch) =>
    parent && !isSession(parent) ? linkTo(links.get(parent.key)?.item ?? undefined, "parent") : undefined;
  linkTheRest((launch) => findNamedLink(launch, linking));
  linkTheRest((launch) => (isSession(launch) ? undefined : findDescribedLink(launch, linking)));
  const branches = collectBranches(launches, links, linking);
  linkTheRest((launch) => findBranchLink(launch, branches, linking) ?? findParentLink(launch));
  branches.settle();
  return { links, branches };
}

/** `seated` are the project's own launches, in order. */
export function linkLaunches(
  project: Project,
  seated: readonly SeatedLaunch[],
  decisions: readonly Decision[],
  config: Config,
): Linked {
  const [catalog, attested] = [new Catalog(project), matchAttested(project, seated)];
  const corrections = new Map(decisions.flatMap((one) => (one.kind === "link" ? [[one.launch, one]] : [])));
  const sessions = new Map(seated.filter(isSession).map((launch) => [launch.sessionId, launch]));
  const { links, branches } = findLinks(seated, { catalog, config, corrections, attested, sessions });

  const linked = seated.map((launch): Launch => {
    const { item = null, by: linkedBy = null } = links.get(launch.key) ?? {};
    const builds = item && isSession(launch) && mayBuild(launch) && branches.ownerOf(findBranch(launch)) === item;
    const role = builds ? "builder" : launch.role;
    return { ...launch, role, itemId: item?.id ?? null, linkedBy, tier: launch.brief.tier ?? null };
  });
  const byItem = groupBy(linked, ({ itemId }) => itemId);
  const describe = itemDescriber(project, decisions);
  const items = catalog.items.map((entry) => describe(entry, byItem.get(entry.id) ?? []));
  const launches = [...(byItem.get(null) ?? []), ...items.flatMap((item) => item.launches)];
  return { launches: launches.sort(byStart), items, attested };
}
