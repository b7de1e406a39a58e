import { WUWEI_ROLES, WUWEI_TIERS } from "../../../adapters/frameworks/wuwei/table";
import type { Host } from "../../model/facts";
import { HOSTS } from "../../model/filter";
import type { Seated, TableRow } from "../../model/table";
import type { Project, Team } from "../../model/team";
import { compareText, unique } from "../../util/collections";
import { tableRowFor } from "./table";
import { tableVersions, versionAt } from "./versions";

/** A project's whole table: a row for each seat class that was launched or is written down. */
export function tableOf(team: Team, project: Project, at?: number): TableRow[] {
  const launches = team.launches.filter((launch) => launch.project === project && launch.seat !== "overhead");
  const seats: Seated[] = [...launches];
  const wuweiHosts = unique(launches.filter((launch) => launch.framework === "wuwei").map((launch) => launch.host));
  if (!wuweiHosts.length && project.frameworks.includes("wuwei")) wuweiHosts.push("claude");
  const add = (framework: Seated["framework"], host: Host, seat: string, tier: string | null) =>
    seats.push({ project, framework, host, type: seat, seat, tier });
  for (const host of wuweiHosts) {
    for (const role of WUWEI_ROLES) for (const tier of WUWEI_TIERS) add("wuwei", host, role, tier);
  }
  for (const host of HOSTS) {
    for (const { seat } of versionAt(tableVersions(project, host), at)?.rows ?? []) add("plain", host, seat, null);
  }
  const rows = seats.map((seated) => tableRowFor(team, seated, at));
  return [...new Map(rows.toReversed().map((row) => [row.classKey, row])).values()].sort(compareRows);
}

export const compareRows = (a: TableRow, b: TableRow): number =>
  compareText(a.project.id, b.project.id) ||
  compareText(a.seat, b.seat) ||
  WUWEI_TIERS.indexOf(a.tier ?? "") - WUWEI_TIERS.indexOf(b.tier ?? "") ||
  compareText(a.classKey, b.classKey);
