import type { Cause, Finding, Host, Project } from "../../../model";
import { onLaunch, onProject } from "../../../model";
import { formatSetting } from "../../../text/format";
import { hostSettings } from "../../routing/versions";
import type { Route } from "../route";

const IN_LOOP: Cause = {
  kind: "max-effort",
  cause: "Max ran in a review loop, where every round pays for it again, and the table does not ask for it.",
  remedy: "Use xhigh at most in a loop.",
};

export function maxInLoop({ launch, row }: Route): Finding[] {
  const isInLoop = launch.role === "gate" || launch.framework.seats?.assigned?.(launch);
  if (launch.effort !== "max" || !isInLoop) return [];
  const isPrescribed = [row, ...row.conditions].some(({ setting }) => setting.effort === "max");
  return isPrescribed ? [] : [onLaunch(launch, IN_LOOP, `Ran ${formatSetting(launch)}.`)];
}

const SHARED_MAX: Cause = {
  kind: "max-effort",
  cause: "The project's shared settings make max the default effort, for everyone and every seat that names none.",
  remedy: "Set high there, and ask for max in the one call that needs it.",
};

export const maxByDefault = (project: Project, { name, settings }: Host): Finding[] =>
  Object.entries(hostSettings(project, name))
    .filter(([key, value]) => key.split(".").at(-1) === settings?.effortKey && String(value).toLowerCase() === "max")
    .map(([key, value]) => onProject(project, SHARED_MAX, `${key} is ${value}.`));
