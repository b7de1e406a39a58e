import { isPresent, soleOf, unique } from "../collections";
import type { Work } from "../facts/types";
import type { Launch, Project } from "../team";

/** Work is merged into these. Without a repository, the usual names stand in for its default branch. */
const SHARED = /^(?:HEAD|main|master|trunk|develop|integration\/.*)$/;

export function isWorkBranch(branch: string | null | undefined, project: Project): branch is string {
  if (!branch || SHARED.test(branch)) return false;
  return project.histories.every(
    (history) => history.branch !== branch && !history.branch.endsWith(`origin/${branch}`),
  );
}

export const branchesWhere = ({ work, project }: Launch, did: Work["did"]): string[] =>
  unique(
    work
      .filter((one) => one.did === did)
      .map(({ branch }) => branch)
      .filter(isPresent),
  ).filter((branch) => isWorkBranch(branch, project));

/** The one branch that it pushed, else created, else stood on. Of several, none is guessed at. */
export function branchOf(launch: Launch): string | undefined {
  if (launch.seat === "session") return soleOf(branchesWhere(launch, "edit"));
  const made = [branchesWhere(launch, "push"), branchesWhere(launch, "create-branch")].find((list) => list.length);
  if (made) return soleOf(made);
  return isWorkBranch(launch.branch, launch.project) ? launch.branch : undefined;
}
