import type { Item, Launch } from "../../model/team";
import { patternedIdIn } from "../../text/fields";
import { mentionsIn } from "../../text/mentions";
import { branchOf } from "./branch-names";
import { Branches } from "./branches";
import { describedLink, type Link, type Linking, linkTo, namedLink, taskNamesOf, titlesOf } from "./named-links";

function link(launch: Launch, found: Link): void {
  if (found) [launch.item, launch.linkedBy] = [found.item, found.by];
}

const isSession = (launch: Launch) => launch.seat === "session";
const isFree = (launch: Launch) => !launch.linkedBy && launch.seat !== "overhead";
const mayBuild = (launch: Launch) =>
  launch.role === "builder" || (isSession(launch) && launch.framework !== "anti-hall");

function addKnown(branches: Branches, items: Item[], launches: Launch[]): void {
  for (const item of items) {
    for (const branch of item.branches) branches.add(item, branch);
    for (const pr of item.facts.flatMap(({ prs }) => prs ?? [])) branches.addPullRequest(item, pr);
  }
  for (const launch of launches) {
    const { item, brief } = launch;
    const branch = item && (launch.role === "builder" || item.facts[0]?.via === "phase") && branchOf(launch);
    if (item && branch) branches.add(item, branch);
    if (item && brief.marker === "slice" && brief.item) branches.add(item, brief.item);
  }
  // A session may also mend another item's branch, so it only takes one that has no item yet.
  for (const session of launches.filter((launch) => isSession(launch) && mayBuild(launch))) {
    const branch = session.item && branchOf(session);
    if (session.item && branch) branches.claim(branch, session.item.id);
  }
}

const hasBegun = (launch: Launch, branch: string | undefined) =>
  launch.work.some((one) => (one.did === "open-pr" || one.did === "create-branch") && one.branch === branch);

/** A builder that made a branch or a pull request of its own works on that, whichever earlier work its brief refers to. */
function branchLink(launch: Launch, branches: Branches, { catalog }: Linking): Link {
  const branch = branchOf(launch);
  const byBranch = linkTo(branches.ownerOf(branch), "branch");
  if (isSession(launch)) return mayBuild(launch) ? byBranch : undefined;
  if (byBranch && launch.role === "builder" && hasBegun(launch, branch)) return byBranch;
  const titles = titlesOf(launch).map((title) => mentionsIn(title, { everyWord: true }));
  const reviewed = { prs: launch.runs.flatMap(({ report }) => report?.pr?.number ?? []) };
  return (
    linkTo(branches.mentionedIn(titles) ?? branches.mentionedIn([...titles, launch.brief, reviewed]), "mention") ??
    (launch.role === "builder" ? byBranch : undefined) ??
    // The items that are branches were not known yet when task names were first tried.
    linkTo(catalog.namedIn(taskNamesOf(launch).join("\n")), "description") ??
    byBranch
  );
}

/** Links each launch of one project by the first rule that holds, and creates the items that links name. */
export function linkLaunches(launches: Launch[], linking: Linking): Branches {
  const { catalog } = linking;
  for (const launch of launches) if (isFree(launch)) link(launch, namedLink(launch, linking));
  for (const launch of launches) if (isFree(launch) && !isSession(launch)) link(launch, describedLink(launch, linking));

  const branches = new Branches(catalog);
  addKnown(branches, catalog.items, launches);
  for (const launch of launches) {
    const branch = isFree(launch) && mayBuild(launch) && branchOf(launch);
    if (branch) branches.claim(branch, patternedIdIn(branch, linking.itemPattern) ?? branch);
  }
  branches.addOpened(launches);
  branches.addMerged();
  for (const launch of launches) {
    if (isFree(launch)) link(launch, branchLink(launch, branches, linking));
    const { parent, item } = launch;
    if (isFree(launch) && parent?.item && !isSession(parent)) link(launch, linkTo(parent.item, "parent"));
    if (item && isSession(launch) && mayBuild(launch) && branches.ownerOf(branchOf(launch)) === item)
      launch.role = "builder";
    launch.item?.launches.push(launch);
  }
  return branches;
}
