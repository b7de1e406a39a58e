import type { Comparison } from "../../lib/reports/compare/comparison";
import type { Side } from "../../lib/reports/compare/side";
import type { View } from "../components/view";

export interface CompareProps {
  view: View;
  comparison: Comparison;
}

export const itemsOfSide = ({ view, comparison: { seat, tier } }: CompareProps, side: Side): string =>
  view.href("/items", { seat, tier, setting: side.key });
