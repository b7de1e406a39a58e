import type { Retro } from "../../lib/reports/retro/retro";
import type { Changes } from "../components/address";
import { Link } from "../components/link";
import type { View } from "../components/view";

export interface RetroProps {
  view: View;
  retro: Retro;
}

/** Another page, on the retro's own days. */
export const inPeriod = ({ view, retro }: RetroProps, path: string, changes?: Changes): string =>
  view.href(path, { ...retro.days, ...changes });

/** To the neighbouring days with activity. */
export function DaySteps({ view, retro: { days, active } }: RetroProps) {
  if (!days || active.length < 2) return null;
  const steps = [
    { label: "Previous day", path: "m10 3-5 5 5 5", day: active.findLast((day) => day < days.since) },
    { label: "Next day", path: "m6 3 5 5-5 5", day: active.find((day) => day > days.until) },
  ];
  return (
    <span className="flex gap-1">
      {steps.map(({ label, path, day }) => {
        const arrow = (
          <svg aria-hidden="true" viewBox="0 0 16 16" className="size-3.5 fill-none stroke-current stroke-[1.5]">
            <path d={path} />
          </svg>
        );
        // The latest day is the page's default, and so follows new records.
        const target = day === active.at(-1) ? null : day;
        return day ? (
          <Link
            key={label}
            href={view.href("/", { since: target, until: target })}
            aria-label={label}
            className="button px-2"
          >
            {arrow}
          </Link>
        ) : (
          <button key={label} type="button" disabled aria-label={label} className="button px-2">
            {arrow}
          </button>
        );
      })}
    </span>
  );
}
