import {
  compareTiers,
  type Framework,
  type Host,
  NO_FRAMEWORK,
  type Project,
  type Seated,
  type TableRow,
  type Team,
  TIERS,
} from "../../model";
import { compareText, unique } from "../../util";
import { findTableRow } from "./table";
import { tableVersions, versionAt } from "./versions";

/** A project's whole table: a row for each seat class that was launched or is written down. */
export function tableInForce(team: Team, project: Project, at?: number): TableRow[] {
  const launches = team.launches.filter((launch) => launch.project === project && launch.seat !== "overhead");
  const seats: Seated[] = [...launches];
  const add = (framework: Framework, host: Host, seat: string, tier: string | null, within = "") =>
    seats.push({ project, framework, host, type: seat, seat, tier, within });
  for (const framework of team.config.frameworks) {
    const hosts = unique(launches.filter((launch) => launch.framework === framework).map((launch) => launch.host));
    if (!hosts.length && project.frameworks.includes(framework)) hosts.push(team.config.hosts[0]);
    for (const host of hosts) {
      for (const seat of framework.table?.tiered?.seats ?? [])
        for (const tier of TIERS) add(framework, host, seat, tier);
    }
  }
  for (const host of team.config.hosts) {
    for (const within of unique(project.tables.map((table) => table.within))) {
      const written = versionAt(tableVersions(project, host.name, false, within), at)?.rows ?? [];
      for (const { seat } of written) add(NO_FRAMEWORK, host, seat, null, within);
    }
  }
  const rows = seats.map((seated) => findTableRow(team, seated, at));
  return [...new Map(rows.toReversed().map((row) => [row.classKey, row])).values()].sort(compareRows);
}

export const compareRows = (a: TableRow, b: TableRow): number =>
  compareText(a.project.id, b.project.id) ||
  compareText(a.seat, b.seat) ||
  compareTiers(a.tier, b.tier) ||
  compareText(a.classKey, b.classKey);
