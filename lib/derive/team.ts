// From facts to judgments, stage by stage. No stage changes what it is given, and none depends on the order in which
// records arrived.

import { byStart, type Config, type Evidence, type Team } from "../model";
import { compareText, latest } from "../util";
import { addEscapes } from "./escapes/escapes";
import { linkLaunches } from "./items/links";
import { addVerdicts } from "./items/verdicts";
import { findCurrentModels } from "./launches/current-models";
import { joinSightings } from "./launches/join";
import { findParents, recordLaunches } from "./launches/launch";
import { divideUsage } from "./launches/owners";
import { followRenames } from "./launches/renames";
import { recogniseFrameworks, seatLaunch } from "./launches/roles";
import { findMerges } from "./merges/merges";
import { settleItem } from "./merges/settle";
import { findProjects } from "./projects/projects";
import { priceLaunches } from "./spending/spending";

export function deriveTeam(evidence: Evidence, config: Config): Team {
  const { machine, roots, sources, decisions } = evidence;

  const joined = joinSightings(sources, config.hosts);
  const { usages, prices, clientTotal } = priceLaunches(divideUsage(joined), config);
  const recorded = followRenames(recordLaunches(usages, config)).sort(byStart);
  const parents = findParents(recorded);

  const found = findProjects(evidence, recorded, config);
  const currentModels = findCurrentModels(found);

  const derived = found.map(({ records, launches }) => {
    const project = { ...records, currentModels, frameworks: recogniseFrameworks(records, launches, config) };
    const seated = launches.map((launch) => seatLaunch(launch, project, parents.get(launch) ?? null, config));
    const linked = linkLaunches(project, seated, decisions, config);
    const reviewed = addVerdicts(project, linked);
    const merges = findMerges(project, reviewed);
    const settled = reviewed.map((item) => settleItem(item, merges.get(item)));
    return { project, launches: linked.launches, items: addEscapes(project, settled) };
  });

  const projects = derived.map(({ project }) => project);
  const launches = derived.flatMap((one) => one.launches).sort(byStart);
  const items = derived
    .flatMap((one) => one.items)
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0) || compareText(a.id, b.id));
  const latestAt = launches.reduce((time, { end }) => latest(time, end), items.at(-1)?.at ?? null);
  const parts = launches.flatMap((launch) => launch.parts).sort(byStart);
  return {
    config,
    machine,
    prices,
    clientTotal,
    roots,
    sources,
    projects,
    launches,
    parts,
    items,
    trials: [],
    latestAt,
  };
}
