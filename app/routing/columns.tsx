// Columns and cells that the routing page's tables share.
import { itemIdsOf, type Launch, type Part, type Setting, type TableRow } from "../../lib/model";
import { formatNamed } from "../../lib/reports/audit/route";
import { classNameOf } from "../../lib/reports/rule/wording";
import type { Column } from "../components/column";
import { Unmeasured } from "../components/figure";
import { ItemOfPart, ItemsOfLaunch } from "../components/link";
import { SettingChange, SettingLabel } from "../components/setting";
import type { View } from "../components/view";

export const launchColumn = <Row,>(view: View, launchOf: (row: Row) => Part | null): Column<Row> => ({
  header: "Launch",
  value: (row) => launchOf(row)?.seat ?? null,
  href: (row) => view.href("/launch", { key: launchOf(row)?.key }),
  why: "It is about no single launch.",
  optional: true,
});

export const itemColumn = <Row,>(
  view: View,
  linkedOf: (row: Row) => Launch | Pick<Part, "project" | "itemId">,
): Column<Row> => ({
  header: "Item",
  value(row) {
    const linked = linkedOf(row);
    return "parts" in linked ? itemIdsOf(linked).join(" ") || null : linked.itemId;
  },
  cell(row) {
    const linked = linkedOf(row);
    return "parts" in linked ? <ItemsOfLaunch view={view} launch={linked} /> : <ItemOfPart view={view} part={linked} />;
  },
  optional: true,
});

const isEmpty = ({ model, effort }: Setting) => model === null && effort === null;

/** A setting that may name only one of its parts, or neither. */
export const namedColumn = <Row,>(header: string, settingOf: (row: Row) => Setting, why: string): Column<Row> => ({
  header,
  value: (row) => (isEmpty(settingOf(row)) ? null : formatNamed(settingOf(row))),
  cell(row) {
    const setting = settingOf(row);
    if (isEmpty(setting)) return <Unmeasured why={why} />;
    return setting.model ? <SettingLabel setting={setting} /> : formatNamed(setting);
  },
});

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
