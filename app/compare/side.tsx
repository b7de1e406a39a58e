import type { Comparison } from "../../lib/reports/compare/comparison";
import type { Side } from "../../lib/reports/compare/side";
import { type Estimate, MIN_ITEMS_FOR_INTERVAL } from "../../lib/stats/interval";
import { plural } from "../../lib/text/format";
import { Unmeasured } from "../components/figure";
import type { View } from "../components/view";

export interface CompareProps {
  view: View;
  comparison: Comparison;
}

/** Named only where there is a choice. */
export const projectIn = ({ team }: View, project: Comparison["project"]): { project?: string } =>
  project && team.projects.length > 1 ? { project: project.id } : {};

export const itemsOfSide = ({ view, comparison: { project, seat, tier } }: CompareProps, side: Side): string =>
  view.href("/items", { ...projectIn(view, project), seat, tier, setting: side.key });

interface Props {
  estimate: Estimate | null;
  format(value: number): string;
  why?: string;
}

export function EstimateFigure({ estimate, format, why }: Props) {
  if (!estimate) return <Unmeasured why={why} />;
  const { value, interval, n } = estimate;
  const hint = interval
    ? `From ${plural(n, "item")}, with its 95% interval.`
    : `An interval needs ${MIN_ITEMS_FOR_INTERVAL} items.`;
  return (
    <span data-hint={hint} className="block">
      <span className={interval ? "font-medium" : "text-soft"}>{format(value)}</span>{" "}
      <span className="block text-[11px] text-soft">
        {interval ? `${format(interval.low)} to ${format(interval.high)}` : `n=${n}`}
      </span>
    </span>
  );
}
