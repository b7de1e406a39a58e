import type { Item } from "../../lib/model";
import { Card } from "../components/card";
import { Time } from "../components/time";
import type { View } from "../components/view";
import { eventsOf } from "./events";

export function Timeline({ view, item }: { view: View; item: Item }) {
  return (
    <Card title="Timeline">
      <ol className="text-[13px]">
        {eventsOf(view, item).map(({ at, colour, title, details, figure }, index) => (
          <li key={index} className="group flex gap-3 sm:gap-4">
            <span className="w-12 shrink-0 pt-0.5 text-xs text-soft tabular-nums sm:w-22">
              <Time view={view} at={at} />
            </span>
            <div className="relative min-w-0 grow border-l pb-4 pl-4 group-last:border-transparent group-last:pb-0">
              <span
                className="absolute top-1.5 -left-[5px] size-[9px] rounded-full bg-edge ring-3 ring-card"
                style={{ background: colour }}
              />
              <div className="flex flex-wrap items-baseline justify-between gap-x-4">
                <span className="flex min-w-0 flex-wrap items-baseline gap-x-2">{title}</span>
                <span className="tabular-nums">{figure}</span>
              </div>
              <p className="mt-0.5 text-xs text-soft">{details?.filter(Boolean).join(" · ")}</p>
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
