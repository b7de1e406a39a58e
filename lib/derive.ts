// From facts to judgments. Nothing here depends on the order in which records arrived.
import { compareText, entryOf, firstOf, groupBy } from "./collections";
import type { Config } from "./config";
import type { Evidence } from "./evidence";
import { itemsOf } from "./items/items";
import { joinSightings, launchKey } from "./launches/join";
import { launchOf, type Pricing } from "./launches/launch";
import { assignUsage } from "./launches/owners";
import { normaliseModel } from "./models/normalise";
import { priceList } from "./prices/price-list";
import { locateLaunches } from "./projects/locate";
import { placesIn } from "./projects/places";
import { projectsOf } from "./projects/projects";
import type { Launch, Team } from "./team";
import { assignFrameworks } from "./teams/frameworks";
import { assignRole } from "./teams/roles";
import { latest } from "./time";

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
  const places = placesIn(evidence);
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
