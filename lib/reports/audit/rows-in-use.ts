import { type Filter, settingKey, type TableRow, type Team } from "../../model";
import { groupBy, shortHashOf } from "../../util";
import { tableInForce } from "../routing/in-force";
import type { Route } from "./route";

/** How launches stood to their rows. A launch that did not run as asked counts there alone. */
export interface Tally {
  launches: number;
  notAsAsked: number;
  /** These three are null where no row was known for any of them. */
  followed: number | null;
  explained: number | null;
  unexplained: number | null;
  /** Those for which a row was known. */
  judged: number;
}

/** One line of the table in force: the tiers of a seat that share a setting. */
export interface RowUse extends Tally {
  /** Short, and safe in an address. */
  id: string;
  row: TableRow;
  tiers: string[];
  routes: Route[];
}

const COUNTED_AS: Partial<Record<Route["standing"], keyof Tally>> = {
  "on-table": "followed",
  condition: "followed",
  assigned: "followed",
  explained: "explained",
  unexplained: "unexplained",
};

export const countedAs = ({ ranAsAsked, standing }: Route) => (ranAsAsked ? COUNTED_AS[standing] : "notAsAsked");

export function tallyRoutes(routes: Route[]): Tally {
  const judged = routes.filter(({ standing }) => standing in COUNTED_AS);
  const count = (as: keyof Tally) =>
    routes.length && !judged.length ? null : routes.filter((route) => countedAs(route) === as).length;
  return {
    launches: routes.length,
    notAsAsked: routes.filter(({ ranAsAsked }) => !ranAsAsked).length,
    followed: count("followed"),
    explained: count("explained"),
    unexplained: count("unexplained"),
    judged: judged.length,
  };
}

const lineOf = ({ project, table, host, seat, setting, source }: TableRow) =>
  [project.id, table.name, host.name, seat, settingKey(setting), source].join("\n");

/** The table as it stands at the end of the period. Only a written row is shown with no launch. */
export function rowsInUse(team: Team, filter: Filter, routes: Route[]): RowUse[] {
  const byClass = groupBy(routes, ({ row }) => row.classKey);
  const at = filter.until && filter.period ? filter.period.to - 1 : undefined;
  const rows = (filter.project ? [filter.project] : team.projects).flatMap((project) =>
    tableInForce(team, project, at),
  );
  const isWhole = !filter.seat && !filter.tier && !filter.host;
  return [...groupBy(rows, lineOf)]
    .map(([line, same]) => {
      const own = same.flatMap(({ classKey }) => byClass.get(classKey) ?? []);
      const tiers = same.flatMap(({ tier }) => tier ?? []);
      return { id: shortHashOf(line), row: same[0] as TableRow, tiers, routes: own, ...tallyRoutes(own) };
    })
    .filter(({ row, launches }) => launches > 0 || (isWhole && row.origin !== "stand-in"));
}
