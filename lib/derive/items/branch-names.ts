import type { Work } from "../../model/facts";
import type { Launch, Project } from "../../model/team";
import { isPresent, soleOf, unique } from "../../util/collections";

/** Work is merged into these. Without a repository, the usual names stand in for its default branch. */
const SHARED = /^(?:HEAD|main|master|trunk|develop|integration\/.*)$/;

export function isWorkBranch(branch: string | null | undefined, project: Project): branch is string {
  if (!branch || SHARED.test(branch)) return false;
  return project.histories.every(
    (history) => history.branch !== branch && !history.branch.endsWith(`origin/${branch}`),
  );
}

const branchesWhere = ({ work, project }: Launch, did: Work["did"]): string[] =>
  unique(
    work
      .filter((one) => one.did === did)
      .map(({ branch }) => branch)
      .filter(isPresent),
  ).filter((branch) => isWorkBranch(branch, project));

const branchesMadeBy = (launch: Launch) =>
  [branchesWhere(launch, "push"), branchesWhere(launch, "create-branch")].find((list) => list.length);

/** The one branch that it pushed, else created, else edited on, else stood on last. Of several, none is guessed at. */
export function branchOf(launch: Launch): string | undefined {
  const edited = soleOf(branchesWhere(launch, "edit"));
  if (launch.seat === "session") return edited;
  const { parent, project } = launch;
  const stood = edited ?? launch.branch;
  // A helper stands in its builder's worktree, whose branch may be pushed under another name.
  const isHelper = parent && parent.seat !== "session" && parent.branch === stood;
  const made =
    branchesMadeBy(launch) ?? (isHelper && isWorkBranch(stood, project) ? branchesMadeBy(parent) : undefined);
  if (made) return soleOf(made);
  return isWorkBranch(stood, project) ? stood : undefined;
}
