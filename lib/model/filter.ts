import { addDays, type Period, startOfDay, UserError } from "../util";
import type { Host } from "./host";
import type { Item } from "./item";
import type { Part } from "./launch";
import type { Project } from "./project";
import type { Team } from "./team";

export const FILTER_KEYS = ["since", "until", "tz", "project", "seat", "tier", "host"] as const;

/** As typed on the command line or in the address. */
export type FilterInput = Partial<Record<(typeof FILTER_KEYS)[number], string>>;

export interface Filter {
  since?: string;
  until?: string;
  /** Absent: the system's. */
  zone?: string;
  period: Period | null;
  project?: Project;
  seat?: string;
  tier?: string;
  host?: Host;
}

export const NO_FILTER: Filter = { period: null };

function parseDay(text: string, name: string): string {
  const parts = /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))$/.exec(text.trim())?.slice(1).filter(Boolean) ?? [];
  const day = parts.map((part) => part.padStart(2, "0")).join("-");
  const isReal = day >= "1971" && day < "9999" && !Number.isNaN(Date.parse(day)) && addDays(day, 0) === day;
  if (!isReal) throw new UserError(`"${text}" is no date for ${name}: write it year first, as 2026-11-30.`);
  return day;
}

function parseZone(zone: string): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions().timeZone;
  } catch {
    throw new UserError(`"${zone}" is no time zone: use a name such as Europe/Lisbon or UTC.`);
  }
}

export function findProject(team: Team, name: string): Project {
  const wanted = name.toLowerCase();
  const byId = team.projects.filter((project) => project.aliases.includes(wanted));
  const found = byId.length ? byId : team.projects.filter((project) => project.name.toLowerCase() === wanted);
  if (found[0] && found.length === 1) return found[0];
  const choices = (found.length ? found : team.projects).map((project) => project.id).join(", ") || "none yet";
  throw new UserError(
    `${found.length ? "Several projects are" : "No project is"} named "${name}" (known: ${choices}).`,
  );
}

export function withDays(filter: Filter, since: string | undefined, until: string | undefined): Filter {
  if (since && until && since > until)
    throw new UserError(`The period ends on ${until}, before it starts on ${since}.`);
  const from = since ? startOfDay(since, filter.zone) : Number.NEGATIVE_INFINITY;
  const to = until ? startOfDay(addDays(until, 1), filter.zone) : Number.POSITIVE_INFINITY;
  return { ...filter, since, until, period: since || until ? { from, to } : null };
}

/** Throws a `UserError` that names the wrong value. */
export function parseFilter(input: FilterInput, team: Team): Filter {
  const { hosts } = team.config;
  const host = hosts.find(({ name }) => name === input.host?.toLowerCase());
  if (input.host && !host) {
    throw new UserError(`"${input.host}" is no host: use ${hosts.map(({ name }) => name).join(", ")}.`);
  }
  const filter: Filter = {
    zone: input.tz ? parseZone(input.tz) : team.config.zone,
    period: null,
    project: input.project ? findProject(team, input.project) : undefined,
    seat: input.seat?.toLowerCase() || undefined,
    tier: input.tier?.toLowerCase() || undefined,
    host,
  };
  const [since, until] = (["since", "until"] as const).map((key) =>
    input[key] ? parseDay(input[key], key) : undefined,
  );
  return withDays(filter, since, until);
}

/** Everything but the period, which launches, items and the rule each apply in their own way. */
export function matchesLaunch(launch: Part, filter: Filter): boolean {
  return (
    (!filter.project || launch.project === filter.project) &&
    (!filter.seat || launch.seat.toLowerCase() === filter.seat) &&
    (!filter.tier || launch.tier === filter.tier) &&
    (!filter.host || launch.host === filter.host)
  );
}

export function matchesItem(item: Item, filter: Filter): boolean {
  if (filter.seat || filter.host) return item.parts.some((launch) => matchesLaunch(launch, filter));
  return (!filter.project || item.project === filter.project) && (!filter.tier || item.tier === filter.tier);
}
