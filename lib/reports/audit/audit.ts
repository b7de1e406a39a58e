import type { Filter, Finding, Host, Item, Project, Team } from "../../model";
import { groupBy, unique } from "../../util";
import { itemsIn } from "../outcomes/rows";
import { launchSpends } from "../outcomes/spending";
import { tableInForce } from "../routing/in-force";
import { settingsFiles, startFolder } from "../routing/precedence";
import { type FindingGroup, rankedGroups } from "./groups";
import { modelBeforeEffort, noStepUp, sameModelGates } from "./item-checks";
import {
  askedNotRan,
  belowFloor,
  departure,
  maxByDefault,
  maxInLoop,
  smallContext,
  unacceptedInLaunch,
  unacceptedInRow,
} from "./launch-checks";
import { type Route, traceRoutes } from "./route";

export interface Audit {
  /** Ranked. */
  groups: FindingGroup[];
  /** One for each launch that was at work in the period. */
  routes: Route[];
}

const LAUNCH_CHECKS = [belowFloor, askedNotRan, departure, maxInLoop, unacceptedInLaunch, smallContext];

const checkLaunch = (team: Team, route: Route): Finding[] => [
  ...LAUNCH_CHECKS.flatMap((check) => check(route, team)),
  ...(route.launch.framework.checks?.launch?.(route.launch) ?? []),
];

const checkItem = (team: Team, item: Item): Finding[] => [
  ...sameModelGates(item),
  ...noStepUp(team, item),
  ...unique(item.parts.map(({ framework }) => framework)).flatMap(({ checks }) => checks?.item?.(item) ?? []),
];

/** Those that its sessions read. The user's own count only in a project where they use that host. */
function checkSettings(team: Team, project: Project, host: Host): Finding[] {
  const launches = team.launches.filter((launch) => launch.project === project && launch.host === host);
  const read = unique(["", ...launches.map(startFolder)]).flatMap((within) => settingsFiles(project, host, within));
  const files = [...new Map(read.map((file) => [file.path, file])).values()].filter(
    ({ origin }) => origin !== "personal" || launches.length > 0,
  );
  return [...(host.checkSettings?.(project, files) ?? []), ...maxByDefault(project, host, files)];
}

const checkProject = (team: Team, project: Project, items: Item[]): Finding[] => [
  ...team.config.hosts.flatMap((host) => checkSettings(team, project, host)),
  ...tableInForce(team, project).flatMap(unacceptedInRow),
  ...project.frameworks.flatMap(({ checks }) => checks?.project?.(project, items) ?? []),
];

/** Launches are judged by the table of their time, items on the day that they count, and files as they stand now. */
export function runAudit(team: Team, filter: Filter): Audit {
  const inPeriod = new Set(launchSpends(team, filter).map(({ launch }) => launch));
  const routes = traceRoutes(team).filter(({ launch }) => inPeriod.has(launch));
  const items = itemsIn(team, filter);
  const itemsByProject = groupBy(items, (item) => item.project);
  const projects = filter.project ? [filter.project] : team.projects;
  return {
    routes,
    groups: rankedGroups([
      ...routes.flatMap((route) => checkLaunch(team, route)),
      ...modelBeforeEffort(routes, traceRoutes(team)),
      ...items.flatMap((item) => checkItem(team, item)),
      ...projects.flatMap((project) => checkProject(team, project, itemsByProject.get(project) ?? [])),
    ]),
  };
}
