import type { Cause, Finding } from "../../../model";
import { isLower, onLaunch } from "../../../model";
import { classNameOf } from "../../rule/wording";
import { formatNamed, isParents, wasLeftOut } from "../mismatch";
import type { Route } from "../route";

const kind = "unexplained-departure";
const EXPLAIN = "Follow the row, or add a `Model reason:` line to the brief. If this is now the habit, change the row.";

const INHERITED: Cause = {
  kind,
  cause: "The spawn named no model, so the agent inherited a stronger one than its row's.",
  remedy: "Name the row's model in the call, or in the agent file.",
};
const ABOVE: Cause = { kind, cause: "A higher setting than the row's was chosen, with no reason.", remedy: EXPLAIN };
const BELOW: Cause = { kind, cause: "A lower setting than the row's was chosen, with no reason.", remedy: EXPLAIN };
const BESIDE: Cause = { kind, cause: "Another setting than the row's was chosen, with no reason.", remedy: EXPLAIN };

function explainDeparture({ launch, row, chosen }: Route): Cause {
  const isStrongerModel = isLower({ model: row.setting.model, effort: null }, chosen);
  if (isStrongerModel && wasLeftOut(launch, "model") && isParents(launch, "model")) return INHERITED;
  return isLower(row.setting, chosen) ? ABOVE : isLower(chosen, row.setting) ? BELOW : BESIDE;
}

export function departure(route: Route): Finding[] {
  const { launch, row, chosen, standing } = route;
  if (standing !== "unexplained") return [];
  const detail = `${formatNamed(chosen)}, where ${classNameOf(row)} is ${formatNamed(row.setting)}.`;
  return [onLaunch(launch, explainDeparture(route), detail)];
}
