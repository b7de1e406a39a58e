// Cuts each launch of one project into parts, links each by the first rule that holds, and creates the items that links name.

import {
  byStart,
  type Config,
  type Correction,
  type Decision,
  gapsIn,
  isInSpans,
  type Launch,
  type LinkedItem,
  type Part,
  type Project,
  type RecordedLaunch,
  type SeatedLaunch,
  standingCorrections,
  type Work,
} from "../../model";
import { findPatternedId } from "../../text/fields";
import { findMentions } from "../../text/mentions";
import { addTo, groupBy, Timeline } from "../../util";
import { indexCommits } from "../commits/commits";
import { CommitFinder } from "../commits/finder";
import { type Attested, matchAttested } from "./attested";
import { Branches, builtBranches, findBranch } from "./branches";
import { Catalog } from "./catalog";
import { CommitOwners } from "./commit-owners";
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
import {
  applyCorrections,
  findNamedInSession,
  linkByCommit,
  linkSession,
  linkSubagent,
  type StepLinking,
} from "./step-links";
import { cutIntoSteps, joinIntoLaunch, joinIntoParts, ownWork, type Step } from "./steps";

export interface Linked {
  readonly launches: readonly Launch[];
  /** With those that a link named and no launch turned out to work on. */
  readonly items: readonly LinkedItem[];
  readonly attested: Attested;
}

/** By launch key. */
type Links = Map<string, Link>;

const isSession = (launch: RecordedLaunch) => launch.isSession;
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
  for (const launch of launches.filter((one) => one.seat !== "overhead" && mayBuild(one))) {
    const resumed = launch.work.filter(
      ({ did, at = 0 }) => did === "create-branch" && at >= (launch.runs[1]?.order ?? Infinity),
    );
    const own = isSession(launch)
      ? builtBranches(launch)
      : [findBranch(launch), ...resumed.map(({ branch }) => branch)];
    for (const branch of links.has(launch.key) ? [] : own) {
      if (branch) branches.claim(branch, findPatternedId(branch, config.words.itemPattern) ?? branch);
    }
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

  linkTheRest((launch) => findNamedLink(launch, linking));
  linkTheRest((launch) => (isSession(launch) ? undefined : findDescribedLink(launch, linking)));
  const branches = collectBranches(launches, links, linking);
  linkTheRest((launch) => (isSession(launch) ? undefined : findBranchLink(launch, branches, linking)));
  return { links, branches };
}

/** Finds the commits that the launches made, and gives each its item. */
function addCommits(steps: Map<SeatedLaunch, Step[]>, links: Links, branches: Branches, linking: Linking): StepLinking {
  const { project } = linking.catalog;
  const owners = new CommitOwners(linking, branches, [...steps.keys()]);
  const named = new Map<Work, Link | undefined>();
  for (const [launch, own] of project.histories.length ? steps : []) {
    const first = links.get(launch.key);
    const recorded = isSession(launch) ? findNamedInSession(launch, own, first, linking) : [first];
    // A corrected part takes its commits along.
    const ofSteps = applyCorrections(launch, own, recorded, linking);
    for (const [index, { work }] of own.entries()) for (const one of work) named.set(one, ofSteps[index] ?? first);
  }
  const builders = [...steps.keys()].filter(({ role, seat }) => role !== "gate" && seat !== "overhead");
  const all = project.histories.flatMap((history) => {
    const finder = new CommitFinder(history.commits);
    const made = builders.flatMap((launch) => finder.find(ownWork(launch)).map((found) => ({ ...found, launch })));
    owners.assign(indexCommits(history), made, ({ work }) => named.get(work)?.item);
    return made;
  });
  const makings = groupBy(all, ({ work }) => work);
  const byBranch = [...groupBy(all, ({ work }) => work.branch)];
  const makingsOnBranch = new Map(byBranch.map(([branch, own]) => [branch, new Timeline(own, ({ work }) => work.at)]));
  return { ...linking, branches, owners, makings, makingsOnBranch };
}

function readCorrections(byLaunch: Map<string, Correction[]>): Pick<Linking, "corrections" | "partCorrections"> {
  const [corrections, partCorrections] = [new Map<string, Correction>(), new Map<string, Correction[]>()];
  for (const correction of [...byLaunch.values()].flatMap(standingCorrections)) {
    if (correction.part) addTo(partCorrections, correction.launch, correction);
    else corrections.set(correction.launch, correction);
  }
  return { corrections, partCorrections };
}

/** By launch key. A subagent with no link of its own takes the item of the part that started it. */
function cutIntoParts(steps: Map<SeatedLaunch, Step[]>, links: Links, linking: StepLinking): Map<string, Part[]> {
  const parts = new Map<string, Part[]>();
  const findParentLink = ({ parent, order }: SeatedLaunch) => {
    if (isInSpans(gapsIn(parent?.work), order)) return undefined;
    const ofParent = parts.get(parent?.key ?? "") ?? [];
    const starter = ofParent.findLast((part) => part.order <= order) ?? ofParent[0];
    return linkTo(linking.catalog.get(starter?.itemId), "parent");
  };
  for (const [launch, own] of [...steps].sort(([a], [b]) => Number(b.isSession) - Number(a.isSession))) {
    let first = links.get(launch.key);
    if (!launch.isSession && launch.seat !== "overhead")
      first ??= linkByCommit(launch.work, linking) ?? findParentLink(launch);
    const found = (launch.isSession ? linkSession : linkSubagent)(launch, own, first, linking);
    parts.set(launch.key, joinIntoParts(launch, own, applyCorrections(launch, own, found, linking), linking.config));
  }
  return parts;
}

/** `seated` are the project's own launches, in order. */
export function linkLaunches(
  project: Project,
  seated: readonly SeatedLaunch[],
  decisions: readonly Decision[],
  config: Config,
): Linked {
  const [catalog, attested] = [new Catalog(project), matchAttested(project, seated)];
  const sessions = new Map(seated.filter(isSession).map((launch) => [launch.sessionId, launch]));
  const said = groupBy(
    decisions.filter((one) => one.kind === "link"),
    ({ launch }) => launch,
  );
  const linking = { catalog, config, attested, sessions, ...readCorrections(said) };
  const { links, branches } = findLinks(seated, linking);
  const steps = new Map(seated.map((launch) => [launch, cutIntoSteps(launch)]));
  const parts = cutIntoParts(steps, links, addCommits(steps, links, branches, linking));
  branches.settle();

  const byItem = groupBy([...parts.values()].flat().sort(byStart), ({ itemId }) => itemId);
  const describe = itemDescriber(project, decisions);
  const items = catalog.items.map((entry) => describe(entry, byItem.get(entry.id) ?? []));
  const described = [...(byItem.get(null) ?? []), ...items.flatMap((item) => item.parts)].sort(byStart);
  const byLaunch = groupBy(described, ({ key }) => key);
  return {
    launches: seated.map((launch) => ({
      ...joinIntoLaunch(launch, byLaunch.get(launch.key) ?? []),
      corrections: said.get(launch.key) ?? [],
    })),
    items,
    attested,
  };
}
