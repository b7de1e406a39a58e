import type { Work } from "../../model/facts";
import type { RecordedLaunch, SeatedLaunch } from "../../model/launch";
import type { Project } from "../../model/project";
import { soleOf, unique } from "../../util/collections";

/** Work is merged into these. Without a repository, the usual names stand in for its default branch. */
const SHARED = /^(?:HEAD|main|master|trunk|develop|integration\/.*)$/;

export function isWorkBranch(branch: string | null | undefined, project: Project): branch is string {
  if (!branch || SHARED.test(branch)) return false;
  return project.histories.every(
    (history) => history.branch !== branch && !history.branch.endsWith(`origin/${branch}`),
  );
}

function branchesWhere({ work }: RecordedLaunch, did: Work["did"], project: Project): string[] {
  const branches = work.map((one) => (one.did === did ? one.branch : undefined));
  return unique(branches).filter((branch) => isWorkBranch(branch, project));
}

const branchesMadeBy = (launch: RecordedLaunch, project: Project) =>
  [branchesWhere(launch, "push", project), branchesWhere(launch, "create-branch", project)].find((list) => list.length);

/** The one branch that it pushed, else created, else edited on, else stood on last. Of several, none is guessed at. */
export function findBranch(launch: SeatedLaunch): string | undefined {
  const { parent, project } = launch;
  const edited = soleOf(branchesWhere(launch, "edit", project));
  if (launch.seat === "session") return edited;
  const stood = edited ?? launch.branch;
  // A helper stands in its builder's worktree, whose branch may be pushed under another name.
  const isHelper = parent && parent.seat !== "session" && parent.branch === stood && isWorkBranch(stood, project);
  const made = branchesMadeBy(launch, project) ?? (isHelper ? branchesMadeBy(parent, project) : undefined);
  if (made) return soleOf(made);
  return isWorkBranch(stood, project) ? stood : undefined;
}
