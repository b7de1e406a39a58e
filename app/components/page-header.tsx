import type { ReactNode } from "react";
import { byTier } from "../../lib/reports/compare/comparison";
import { addDays, compareText, dayOf, earliest, isPresent, unique } from "../../lib/util";
import { FilterBar, type FilterChoices } from "./filter-bar";
import type { View } from "./view";

const NAMES = ["project", "seat", "tier", "host"] as const;

export interface FilterOptions {
  /** What the page covers when the address names no period, if not all time. */
  defaultPeriod?: string;
  /** Filters that the page offers in its own way. */
  without?: (typeof NAMES)[number][];
}

const named = (values: (string | null)[], compare = compareText) =>
  unique(values)
    .filter(isPresent)
    .sort(compare)
    .map((label) => ({ value: label.toLowerCase(), label }));

function periodsOf({ team, filter }: View, defaultPeriod: string | undefined): FilterChoices["periods"] {
  if (team.latestAt === null) return [{ label: "All time" }];
  const until = dayOf(team.latestAt, filter.zone);
  const recent = [7, 30, 90].map((days) => ({ label: `Latest ${days} days`, since: addDays(until, 1 - days), until }));
  if (!defaultPeriod) return [{ label: "All time" }, ...recent];
  const firstAt = [...team.launches, ...team.items].reduce((first, { at }) => earliest(first, at), team.latestAt);
  return [{ label: defaultPeriod }, ...recent, { label: "All time", since: dayOf(firstAt, filter.zone) }];
}

export function filterChoices(view: View, { defaultPeriod, without = [] }: FilterOptions): FilterChoices {
  const { team, filter } = view;
  const lists = {
    project: team.projects.map(({ id, name }) => ({ value: id, label: name })),
    seat: named(team.launches.map((launch) => launch.seat)),
    tier: named(
      [...team.items, ...team.parts].map((one) => one.tier),
      byTier,
    ),
    host: named(team.launches.map((launch) => launch.host.name)),
  };
  const chosen = { ...filter, project: filter.project?.id, host: filter.host?.name };
  return {
    since: filter.since,
    until: filter.until,
    periods: periodsOf(view, defaultPeriod),
    selects: NAMES.filter((name) => !without.includes(name))
      .map((name) => ({ name, value: chosen[name], options: lists[name] }))
      .filter(({ value, options }) => value || options.length > 1),
  };
}

interface Props extends FilterOptions {
  title: ReactNode;
  /** Shows the filters. */
  view?: View;
  actions?: ReactNode;
  /** The page's answer, in a sentence. */
  children?: ReactNode;
}

export function PageHeader({ title, view, actions, children, ...options }: Props) {
  return (
    <div className="mb-1 space-y-3 sm:space-y-2">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <h1 className="min-w-0 text-xl font-semibold tracking-tight">{title}</h1>
        <div className="flex max-w-full flex-wrap items-center gap-2 print:hidden">
          {view && <FilterBar {...filterChoices(view, options)} />}
          {actions}
        </div>
      </div>
      {children && (
        <p className="text-[15px] text-pretty leading-relaxed text-soft *:[strong]:font-medium *:[strong]:text-ink">
          {children}
        </p>
      )}
    </div>
  );
}
