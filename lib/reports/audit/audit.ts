import { antiHallRules, unnamedModel } from "../../../adapters/frameworks/anti-hall/checks";
import { atlasAgentFiles, atlasSeats } from "../../../adapters/frameworks/atlas/checks";
import { harnessRules } from "../../../adapters/frameworks/harness/checks";
import type { Filter } from "../../model/filter";
import type { Team } from "../../model/team";
import { groupBy } from "../../util/collections";
import { itemsIn } from "../outcomes/rows";
import { launchSpends } from "../outcomes/spending";
import { tableOf } from "../routing/in-force";
import { askedNotRan } from "./checks/asked-not-ran";
import { departure } from "./checks/departure";
import { belowFloor } from "./checks/floor";
import { maxInLoop } from "./checks/max-effort";
import { modelBeforeEffort } from "./checks/model-before-effort";
import { noStepUp } from "./checks/no-step-up";
import { sameModelGates } from "./checks/same-model-gates";
import { sharedSettings } from "./checks/shared-settings";
import { smallContext } from "./checks/small-context";
import { unacceptedInLaunch, unacceptedInRow } from "./checks/unaccepted-effort";
import { type FindingGroup, rankedGroups } from "./groups";
import { type Route, routesOf } from "./route";

export interface Audit {
  /** Ranked. */
  groups: FindingGroup[];
  /** One for each launch that was at work in the period. */
  routes: Route[];
}

const LAUNCH_CHECKS = [
  belowFloor,
  askedNotRan,
  departure,
  maxInLoop,
  unacceptedInLaunch,
  smallContext,
  unnamedModel,
  atlasSeats,
];

/** Launches are judged by the table of their time, items on the day that they count, and files as they stand now. */
export function auditOf(team: Team, filter: Filter): Audit {
  const inPeriod = new Set(launchSpends(team, filter).map(({ launch }) => launch));
  const routes = routesOf(team).filter(({ launch }) => inPeriod.has(launch));
  const items = itemsIn(team, filter);
  const itemsByProject = groupBy(items, (item) => item.project);
  const projects = filter.project ? [filter.project] : team.projects;
  return {
    routes,
    groups: rankedGroups([
      ...routes.flatMap((route) => LAUNCH_CHECKS.flatMap((check) => check(route))),
      ...modelBeforeEffort(routes, routesOf(team)),
      ...items.flatMap((item) => [...sameModelGates(item), ...noStepUp(team, item), ...antiHallRules(item)]),
      ...projects.flatMap((project) => [
        ...sharedSettings(project),
        ...tableOf(team, project).flatMap(unacceptedInRow),
        ...harnessRules(project, itemsByProject.get(project) ?? []),
        ...atlasAgentFiles(project),
      ]),
    ]),
  };
}
