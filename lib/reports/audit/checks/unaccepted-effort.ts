import { type Cause, type Finding, onLaunch, onProject } from "../../../model/finding";
import { detailsOf } from "../../../model/settings/catalog";
import type { Setting } from "../../../model/settings/setting";
import type { TableRow } from "../../../model/table";
import { formatModel } from "../../../text/format";
import { classNameOf } from "../../rule/wording";
import type { Route } from "../route";

function refusalOf({ model, effort }: Setting): Cause | undefined {
  const accepted = detailsOf(model)?.efforts;
  if (!effort || !accepted || accepted.includes(effort)) return undefined;
  const remedy = accepted.length ? `Ask for one of ${accepted.join(", ")}.` : "Leave the effort out.";
  return { kind: "unaccepted-effort", cause: `${formatModel(model)} does not accept the effort ${effort}.`, remedy };
}

/** Where the host is seen to have clamped it, that is the finding. */
export function unacceptedInLaunch({ launch, asked, ranAsAsked }: Route): Finding[] {
  const cause = ranAsAsked && refusalOf({ model: launch.model, effort: asked.effort });
  return cause ? [onLaunch(launch, cause, `Asked ${asked.effort}.`)] : [];
}

export function unacceptedInRow(row: TableRow): Finding[] {
  const cause = row.origin !== "default" && refusalOf(row.setting);
  return cause ? [onProject(row.project, cause, `The row ${classNameOf(row)}, from ${row.source}.`)] : [];
}
