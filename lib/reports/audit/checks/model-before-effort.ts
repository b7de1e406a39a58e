import type { Cause, Finding, Setting } from "../../../model";
import { familyOf, isLower, onProject } from "../../../model";
import { formatSetting, plural } from "../../../text/format";
import { groupBy } from "../../../util";
import { classNameOf } from "../../rule/wording";
import { lowerEfforts } from "../../trials/lower-settings";
import type { Route } from "../route";

const SKIPPED: Cause = {
  kind: "model-before-effort",
  cause: "A cheaper model was tried in a class where no lower effort of the table's model had been.",
  remedy: "Try the lower effort too: it is the smaller step, and keeps the model that the team knows.",
};

const isSameFamily = (a: Setting, b: Setting) => familyOf(a.model) === familyOf(b.model);

/** `all` is the whole history, so that a period cannot hide that the lower effort was tried. */
export function modelBeforeEffort(routes: Route[], all: Route[]): Finding[] {
  const isTrial = ({ row, chosen, standing }: Route) => standing === "explained" && isLower(chosen, row.setting);
  const onLowerEffort = all.filter(
    ({ launch, row }) => isLower(launch, row.setting) && isSameFamily(launch, row.setting),
  );
  const tried = new Set(onLowerEffort.map(({ row }) => row.classKey));
  const skipping = routes.filter((route) => isTrial(route) && !tried.has(route.row.classKey));
  return [...groupBy(skipping, ({ row }) => row.classKey).values()].flatMap((same) => {
    const [{ row, chosen, launch }] = same.slice(-1) as [Route];
    const [skipped] = lowerEfforts(row, row.setting);
    if (!skipped || isSameFamily(chosen, row.setting)) return [];
    const tries = `${plural(same.length, "launch", "launches")} on ${formatSetting(chosen)}`;
    const detail = `${classNameOf(row)}: ${tries}, and none on ${formatSetting(skipped)}.`;
    return { ...onProject(row.project, SKIPPED, detail), launches: same.map((route) => route.launch), at: launch.at };
  });
}
