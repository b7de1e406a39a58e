import type { Setting, TableRow } from "../../lib/model";
import { classNameOf } from "../../lib/reports/rule/wording";
import { SettingChange } from "../components/setting";
import type { View } from "../components/view";

export const namesProjects = ({ team, filter }: View): boolean => team.projects.length > 1 && !filter.project;

export const classItems = (view: View, { project, seat, tier }: TableRow): string =>
  view.href("/items", { seat, tier, project: namesProjects(view) ? project.id : view.query.project });

/** A seat class, and the step that it takes. */
export function Step({ view, row, from, to }: { view: View; row: TableRow; from: Setting; to: Setting }) {
  return (
    <>
      <h3 className="font-medium">
        {classNameOf(row)}
        {namesProjects(view) && <span className="font-normal text-soft"> in {row.project.name}</span>}
      </h3>
      <SettingChange from={from} to={to} />
    </>
  );
}
