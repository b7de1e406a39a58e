// Whose conventions a project and each of its launches follow.

import { isAntiHallWorkflow } from "../../../adapters/frameworks/anti-hall/labels";
import type { FrameworkName, Launch, Project } from "../../model/team";

interface Signs {
  name: FrameworkName;
  inProject(project: Project, launches: Launch[]): boolean;
  inLaunch(launch: Launch): boolean;
}

const hasFactsFrom = ({ itemFacts, verdictFacts }: Project, ...vias: string[]) =>
  itemFacts.some(({ via }) => vias.includes(via)) || verdictFacts.some(({ via }) => vias.includes(via));

const isInLedger = (launch: Launch) => launch.sightings.at(-1)?.fact.via === "ledger";

const FRAMEWORKS: Signs[] = [
  {
    name: "wuwei",
    inProject: (project, launches) =>
      hasFactsFrom(project, "ledger", "plan") ||
      project.tables.some(({ form }) => form === "wuwei") ||
      launches.some(isInLedger),
    inLaunch: (launch) => launch.type?.startsWith("wuwei:") === true,
  },
  {
    name: "harness",
    inProject: (project) => hasFactsFrom(project, "task", "repair-loop"),
    inLaunch: (launch) => launch.type?.startsWith("claude-code-harness:") === true,
  },
  {
    name: "anti-hall",
    inProject: (project, launches) => hasFactsFrom(project, "phase") || launches.some(isAntiHallWorkflow),
    inLaunch: isAntiHallWorkflow,
  },
  {
    name: "atlas",
    inProject: (_, launches) => launches.some(({ brief }) => brief.marker === "slice"),
    inLaunch: ({ brief }) => brief.marker === "slice",
  },
];

export function assignFrameworks(project: Project, launches: Launch[]): void {
  project.frameworks = FRAMEWORKS.filter((signs) => signs.inProject(project, launches)).map(({ name }) => name);
  for (const launch of launches) {
    launch.framework = FRAMEWORKS.find((signs) => signs.inLaunch(launch))?.name ?? project.frameworks[0] ?? "plain";
  }
}
