// The item of each step of a launch.

import { gapsIn, hasBuilt, type Report, type SeatedLaunch, type Work } from "../../model";
import { maxBy, type Timeline } from "../../util";
import { type Branches, findBranch, isWorkBranch } from "./branches";
import type { CommitOwners, Making } from "./commit-owners";
import { createsItem, type Link, type Linking, linkTo } from "./named-links";
import type { Step } from "./steps";

type Links = (Link | undefined)[];

export interface StepLinking extends Linking {
  branches: Branches;
  owners: CommitOwners;
  /** By the commit's call or the span of edits. */
  makings: Map<Work, Making[]>;
  /** By the work branch that they were made on. */
  makingsOnBranch: Map<string | undefined, Timeline<Making>>;
}

function linkByName(named: Report | undefined, launch: SeatedLaunch, { catalog, config }: Linking): Link | undefined {
  if (!named?.item) return undefined;
  const item = createsItem(named, launch, config) ? catalog.item(named.item) : catalog.get(named.item);
  return linkTo(item, named.marker ? "marker" : "brief");
}

const promptOf = ({ work }: Step) => work.find(({ did }) => did === "prompt")?.brief;

/** The item of the commit that it made, else of the one that holds most of its lines. */
export function linkByCommit(work: readonly Work[], { makings, owners }: StepLinking): Link | undefined {
  const found = work.flatMap((one) => makings.get(one) ?? []).filter(({ commit }) => owners.ownerOf(commit));
  const best = found.find(({ by }) => by === "commit") ?? maxBy(found, ({ shared }) => shared);
  return best && linkTo(owners.ownerOf(best.commit), best.by);
}

/** A branch can outlive its merge, or land under another name, so the commits that were made on it come first. */
function linkByBranch(branch: string | undefined, at: number, linking: StepLinking): Link | undefined {
  const { catalog, branches, owners, makingsOnBranch } = linking;
  if (!isWorkBranch(branch, catalog.project)) return undefined;
  const made = makingsOnBranch.get(branch);
  const nearest = made?.firstFrom(at) ?? made?.values.at(-1);
  return linkTo((nearest && owners.ownerOf(nearest.commit)) ?? branches.ownerOf(branch), "branch");
}

/** For each step, the link of the first step from it on that has one. `isBorder` says where to stop looking. */
function lookAhead(own: Links, isBorder: (index: number) => boolean): Links {
  const ahead = [...own];
  for (let index = own.length - 2; index >= 0; index--) if (!isBorder(index)) ahead[index] ??= ahead[index + 1];
  return ahead;
}

/**
 * A step goes to the commit that its turn goes on to make, else the last that its turn made, else the work branch that
 * it stood on, else the next commit of its session.
 */
function linkByWork(steps: Step[], linking: StepLinking): Links {
  const own = steps.map(({ work, at }) => {
    const call = work.findLast(({ did }) => did === "commit");
    return linkByCommit(work, linking) ?? linkByBranch(call?.branch, at, linking);
  });
  const nextInTurn = lookAhead(own, (index) => steps[index]?.turn !== steps[index + 1]?.turn);
  const nextInSession = lookAhead(own, () => false);
  let lastInTurn: Link | undefined;
  return steps.map((step, index) => {
    lastInTurn = own[index] ?? (step.turn === index ? undefined : lastInTurn);
    const byBranch = linkByBranch(step.branch, step.at, linking);
    // Edits on a work branch are that branch's, whatever was committed elsewhere in the turn.
    const edited = hasBuilt(step) ? byBranch : undefined;
    return own[index] ?? edited ?? nextInTurn[index] ?? lastInTurn ?? byBranch ?? nextInSession[index];
  });
}

/** The item that a session's first prompt names holds until a later one names another. */
export function findNamedInSession(
  launch: SeatedLaunch,
  steps: Step[],
  first: Link | undefined,
  linking: Linking,
): Links {
  let named = first;
  return steps.map((step) => {
    if (first?.by !== "correction") named = linkByName(promptOf(step), launch, linking) ?? named;
    return named;
  });
}

/** A session that only directs others, and neither edits nor commits, stays unlinked. */
export function linkSession(launch: SeatedLaunch, steps: Step[], first: Link | undefined, linking: StepLinking): Links {
  // What was left out of it may be all that it built.
  const builds =
    (steps.some(hasBuilt) || gapsIn(launch.work).length > 0) && !launch.framework.seats?.sessionsOnlyDirect;
  const byWork = builds ? linkByWork(steps, linking) : [];
  // Store format 1 kept no turns or switches, only the branch of each edit, and the transcript may be gone.
  const hasOnlyEdits = builds && !launch.work.some(({ did }) => did === "switch");
  const whole = hasOnlyEdits ? linkTo(linking.branches.ownerOf(findBranch(launch)), "branch") : undefined;
  return findNamedInSession(launch, steps, first, linking).map((named, index) => named ?? byWork[index] ?? whole);
}

/** A subagent stays on its item until a resume names another item, branch or pull request. */
export function linkSubagent(
  launch: SeatedLaunch,
  steps: Step[],
  first: Link | undefined,
  linking: StepLinking,
): Links {
  let current = first;
  return steps.map((step, index) => {
    if ((index === 0 && !step.followsGap) || first?.by === "correction" || launch.seat === "overhead") return current;
    const [brief = {}, report] = [promptOf(step), step.runs[0]?.report];
    const created = step.work.findLast(({ did }) => did === "create-branch")?.branch;
    // A builder's findings refer to other work, as a gate's next task does not.
    const mentioned = launch.role === "builder" ? [] : [brief, { prs: report?.pr && [report.pr.number] }];
    const inReport = linkByName(report, launch, linking);
    const next =
      (inReport && { ...inReport, by: "report" as const }) ??
      linkByName(brief, launch, linking) ??
      (launch.role === "builder" ? linkTo(linking.branches.ownerOf(created), "branch") : undefined) ??
      linkTo(linking.branches.mentionedIn(mentioned), "mention");
    if (next && next.item !== current?.item) current = next;
    return current;
  });
}

/** The steward's corrections of single parts, oldest first, over what the records say. */
export function applyCorrections(launch: SeatedLaunch, steps: Step[], links: Links, linking: Linking): Links {
  const corrections = linking.partCorrections.get(launch.key) ?? [];
  return steps.map(({ at }, index) => {
    const start = at || (launch.at ?? 0);
    const word = corrections.findLast(({ part }) => part && start >= part.from && start <= part.to);
    return word
      ? { item: word.item === null ? null : linking.catalog.item(word.item), by: "correction" }
      : links[index];
  });
}
