import type { Cause, Finding, Setting, TableRow } from "../../../model";
import { detailsOf, floorBrokenBy, onLaunch, onProject } from "../../../model";
import { formatModel, formatSetting } from "../../../text/format";
import { classNameOf } from "../../rule/wording";
import type { Route } from "../route";

function explainRefusal({ model, effort }: Setting): Cause | undefined {
  const accepted = detailsOf(model)?.efforts;
  if (!effort || !accepted || accepted.includes(effort)) return undefined;
  const remedy = accepted.length ? `Ask for one of ${accepted.join(", ")}.` : "Leave the effort out.";
  return { kind: "unaccepted-effort", cause: `${formatModel(model)} does not accept the effort ${effort}.`, remedy };
}

/** Where the host is seen to have clamped it, that is the finding. */
export function unacceptedInLaunch({ launch, asked, ranAsAsked }: Route): Finding[] {
  const cause = ranAsAsked && explainRefusal({ model: launch.model, effort: asked.effort });
  return cause ? [onLaunch(launch, cause, `Asked ${asked.effort}.`)] : [];
}

export function unacceptedInRow(row: TableRow): Finding[] {
  const cause = row.origin !== "default" && explainRefusal(row.setting);
  return cause ? [onProject(row.project, cause, `The row ${classNameOf(row)}, from ${row.source}.`)] : [];
}

export function belowFloor({ launch, row }: Route): Finding[] {
  const floor = floorBrokenBy(row, launch);
  if (!floor) return [];
  const remedy = "Run the gate on its row's setting, and review again what it passed. No reason waives a floor.";
  return [onLaunch(launch, { kind: "floor", cause: floor.reason, remedy }, `Ran ${formatSetting(launch)}.`)];
}

const SMALL_CONTEXT: Cause = {
  kind: "small-context",
  cause: "Haiku 4.5 was a session's model. Its 200K context is too small to lead from.",
  remedy: "Keep it for lookups, and start sessions on a model with a 1M context.",
};

export const smallContext = ({ launch }: Route): Finding[] =>
  launch.seat === "session" && launch.model === "claude-haiku-4-5"
    ? [onLaunch(launch, SMALL_CONTEXT, "Ran haiku-4-5.")]
    : [];
