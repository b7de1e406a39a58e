import { type Cause, type Finding, onLaunch } from "../../../model/finding";
import { formatSetting } from "../../../text/format";
import type { Route } from "../route";

const IN_LOOP: Cause = {
  kind: "max-effort",
  cause: "Max ran in a review loop, where every round pays for it again, and the table does not ask for it.",
  remedy: "Use xhigh at most in a loop.",
};

export function maxInLoop({ launch, row }: Route): Finding[] {
  const isInLoop = launch.role === "gate" || (launch.framework === "anti-hall" && launch.workflow);
  if (launch.effort !== "max" || !isInLoop) return [];
  const isPrescribed = [row, ...row.conditions].some(({ setting }) => setting.effort === "max");
  return isPrescribed ? [] : [onLaunch(launch, IN_LOOP, `Ran ${formatSetting(launch)}.`)];
}
