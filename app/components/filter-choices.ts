import { compareText, isPresent, unique } from "../../lib/collections";
import { addDays, dayOf } from "../../lib/time";
import type { FilterChoices } from "./filter-bar";
import type { View } from "./view";

const named = (values: (string | null)[]) =>
  unique(values)
    .filter(isPresent)
    .sort(compareText)
    .map((label) => ({ value: label.toLowerCase(), label }));

export function filterChoices({ team, filter }: View, defaultPeriod: string): FilterChoices {
  const lastDay = team.latestAt === null ? null : dayOf(team.latestAt, filter.zone);
  const lists = {
    project: team.projects.map(({ id, name }) => ({ value: id, label: name })),
    seat: named(team.launches.map((launch) => launch.seat)),
    tier: named([...team.items, ...team.launches].map((one) => one.tier)),
    host: named(team.launches.map((launch) => launch.host)),
  };
  const chosen = { ...filter, project: filter.project?.id };
  return {
    since: filter.since,
    until: filter.until,
    periods: [
      { label: defaultPeriod },
      ...(lastDay
        ? [7, 30, 90].map((days) => ({
            label: `Latest ${days} days`,
            since: addDays(lastDay, 1 - days),
            until: lastDay,
          }))
        : []),
    ],
    selects: (["project", "seat", "tier", "host"] as const)
      .map((name) => ({ name, value: chosen[name], options: lists[name] }))
      .filter(({ value, options }) => value || options.length > 1),
  };
}
