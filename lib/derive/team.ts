// From facts to judgments. Nothing here depends on the order in which records arrived.

import type { Config } from "../model/config";
import type { Evidence } from "../model/evidence";
import { normaliseModel } from "../model/settings/normalise";
import type { Launch, Team } from "../model/team";
import { priceList } from "../pricing/price-list";
import { compareText, entryOf, firstOf, groupBy } from "../util/collections";
import { latest } from "../util/time";
import { itemsOf } from "./items/items";
import { assignFrameworks } from "./launches/frameworks";
import { joinSightings, launchKey } from "./launches/join";
import { launchOf, type Pricing } from "./launches/launch";
import { assignUsage } from "./launches/owners";
import { assignRole } from "./launches/roles";
import { collectProjectIds } from "./projects/ids";
import { locateLaunches } from "./projects/locate";
import { projectsOf } from "./projects/projects";

function pricingOf({ prices, aliases }: Config): Pricing {
  const names = new Map<string, string | null>();
  const nameModel = (raw: string | null | undefined) =>
    raw ? entryOf(names, raw, () => normaliseModel(raw, aliases)) : null;
  return { prices: priceList(prices), nameModel };
}

function assignParents(launches: Launch[]): void {
  const byKey = new Map(launches.map((launch) => [launch.key, launch]));
  for (const launch of launches) {
    const agent = firstOf(launch.sightings, ({ fact }) => fact.parent) ?? launch.sessionId ?? "";
    const parent = byKey.get(launchKey(launch.sessionId, agent));
    launch.parent = parent && parent !== launch ? parent : null;
  }
}

export function deriveTeam(evidence: Evidence, config: Config): Team {
  const seen = joinSightings(evidence.sources);
  assignUsage(seen);
  const places = collectProjectIds(evidence);
  const located = locateLaunches(seen, places, evidence);
  const { projects, projectAt } = projectsOf(places, evidence);
  const pricing = pricingOf(config);
  const launches = [...located]
    .map(([one, place]) => launchOf(one, projectAt(place), pricing))
    .sort((a, b) => a.order - b.order || compareText(a.key, b.key));
  assignParents(launches);

  const byProject = groupBy(launches, (launch) => launch.project);
  const items = projects.flatMap((project) => {
    const own = byProject.get(project) ?? [];
    assignFrameworks(project, own);
    for (const launch of own) assignRole(launch, config);
    return itemsOf(project, own, evidence.decisions, config);
  });
  items.sort((a, b) => (a.at ?? 0) - (b.at ?? 0) || compareText(a.id, b.id));

  const { machine, roots, sources } = evidence;
  const latestAt = launches.reduce((time, { end }) => latest(time, end), items.at(-1)?.at ?? null);
  return { config, machine, prices: pricing.prices, roots, sources, projects, launches, items, latestAt };
}
